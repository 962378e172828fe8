// The answers of Report.java and OpenFrame.java.

/** @typedef {{ name: string, label: string, format: string, width: number, height: number, depth: boolean, stencil: boolean }} Target */
/** @typedef {{ command: number, kind: string, summary: string, bytes?: number }} Entry */
/** @typedef {{ first: number, last: number, targets: number[] }} Pass */
/**
 * @typedef {{ name: string, shape: string, width: number, height: number, levels: number, layers: number, cube: boolean,
 *   sampler: number, samplerName?: string, bytes?: number, contentBytes?: number, command?: number, uses?: number }} Texture
 */
/** @typedef {{ frame: number, bytes?: number, targets: Target[], passes: Pass[], commands: Entry[], textures: Texture[] }} Frame */
/** @typedef {{ group: string, name: string, value: string, default: string, previous: string }} Setting */
/**
 * @typedef {Entry & { arguments: Record<string, string | number | boolean>, targets: number[], state: Setting[],
 *   textures: Texture[], vertexShader?: string, pixelShader?: string }} Command
 */
/** @typedef {{ primitive?: number, depth?: number, output?: string, after: string, rejectedBy?: string }} Fragment */
/** @typedef {Entry & { before: string, after: string, rejectedBy?: string, fragments: Fragment[] }} Touch */
/** @typedef {{ frame: number, command: number, state: string, a: string, b: string }} Parting */
/** @typedef {{ x: number, y: number }} Point */
/** @typedef {(question: { about: string } & Record<string, unknown>) => Promise<any>} Ask */

export {};
