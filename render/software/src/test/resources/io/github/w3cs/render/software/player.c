/* Makes the Direct3D 9 calls that WineTest lists in the file "calls", and writes what comes back to "answers".
   A call is its number, the size of its arguments, and those in 32-bit words. */
#define COBJMACROS
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>
#include <d3d9.h>
#include <d3dcommon.h>

enum { ASSEMBLE, SURFACE, ATTACH, COPY, DEFAULTS, STATE, SHADER, TEXTURE, BIND, CLEAR, DRAW, READ };
/* In the order of StateKind. */
enum { RENDER, STAGE, SAMPLER, TRANSFORM, WORLD, VERTEX_FLOAT = 10, VERTEX_INT, VERTEX_BOOL, PIXEL_FLOAT, PIXEL_INT,
       PIXEL_BOOL, SHADER_SAMPLER, CLIP_PLANE };

typedef HRESULT (WINAPI *Assemble)(const void *, SIZE_T, const char *, const void *, void *, UINT, ID3DBlob **, ID3DBlob **);

static IDirect3DDevice9 *device;
static IDirect3DStateBlock9 *defaults;
static IDirect3DSurface9 *surfaces[1024];
static IDirect3DBaseTexture9 *textures[1024];
static DWORD refused;
static FILE *answers;

#define CALL(method, ...) (refused |= FAILED(IDirect3DDevice9_##method(device, __VA_ARGS__)))

static void answer(const void *bytes, DWORD size) {
    fwrite(&size, 4, 1, answers);
    fwrite(bytes, 1, size, answers);
}

static void assemble(const char *text) {
    Assemble run = (Assemble) GetProcAddress(LoadLibraryA("d3dcompiler_43.dll"), "D3DAssemble");
    ID3DBlob *code = NULL;
    if (SUCCEEDED(run(text, strlen(text), NULL, NULL, NULL, 0, &code, NULL)))
        answer(ID3D10Blob_GetBufferPointer(code), ID3D10Blob_GetBufferSize(code));
    else
        answer("", 0);
}

/* Number, shape, format, width, height, levels, samples, and whether it is depth. */
static void make_surface(const DWORD *a) {
    DWORD samples = a[6] == 1 ? D3DMULTISAMPLE_NONE : a[6];
    void *texture = &textures[a[0]];
    if (a[7]) CALL(CreateDepthStencilSurface, a[3], a[4], a[2], samples, 0, FALSE, &surfaces[a[0]], NULL);
    else if (samples) CALL(CreateRenderTarget, a[3], a[4], a[2], samples, 0, FALSE, &surfaces[a[0]], NULL);
    else if (a[1] == D3DRTYPE_TEXTURE) CALL(CreateTexture, a[3], a[4], a[5], D3DUSAGE_RENDERTARGET, a[2], D3DPOOL_DEFAULT, texture, NULL);
    else CALL(CreateCubeTexture, a[3], a[5], D3DUSAGE_RENDERTARGET, a[2], D3DPOOL_DEFAULT, texture, NULL);
}

/* Number, face and level. */
static IDirect3DSurface9 *image(const DWORD *a) {
    IDirect3DSurface9 *found = surfaces[a[0]];
    void *texture = textures[a[0]];
    if (!texture) return found;
    if (IDirect3DBaseTexture9_GetType(textures[a[0]]) == D3DRTYPE_TEXTURE)
        IDirect3DTexture9_GetSurfaceLevel((IDirect3DTexture9 *) texture, a[2], &found);
    else IDirect3DCubeTexture9_GetCubeMapSurface((IDirect3DCubeTexture9 *) texture, a[1], a[2], &found);
    return found;
}

static void set_defaults(void) {
    IDirect3DStateBlock9_Apply(defaults);
    for (DWORD slot = 1; slot < 4; slot++) CALL(SetRenderTarget, slot, NULL);
    CALL(SetDepthStencilSurface, NULL);
}

/* Two images, each with its rectangle, and the filter. Depth cannot be copied within a scene. */
static void copy_image(const DWORD *a) {
    IDirect3DDevice9_EndScene(device);
    CALL(StretchRect, image(a), (const RECT *) (a + 3), image(a + 7), (const RECT *) (a + 10), a[14]);
    IDirect3DDevice9_BeginScene(device);
}

static DWORD sampler(DWORD number) {
    return number < 16 ? number : D3DVERTEXTEXTURESAMPLER0 + number - 16;
}

static void set_state(DWORD kind, DWORD unit, DWORD id, const void *words) {
    DWORD value = *(const DWORD *) words;
    switch (kind) {
    case RENDER: CALL(SetRenderState, id, value); break;
    case STAGE: CALL(SetTextureStageState, unit, id, value); break;
    case SAMPLER: CALL(SetSamplerState, unit, id, value); break;
    case SHADER_SAMPLER: CALL(SetSamplerState, sampler(8 + unit), id, value); break;
    case TRANSFORM: case WORLD: CALL(SetTransform, id, words); break;
    case VERTEX_FLOAT: CALL(SetVertexShaderConstantF, id, words, 1); break;
    case VERTEX_INT: CALL(SetVertexShaderConstantI, id, words, 1); break;
    case VERTEX_BOOL: CALL(SetVertexShaderConstantB, id, words, 1); break;
    case PIXEL_FLOAT: CALL(SetPixelShaderConstantF, id, words, 1); break;
    case PIXEL_INT: CALL(SetPixelShaderConstantI, id, words, 1); break;
    case PIXEL_BOOL: CALL(SetPixelShaderConstantB, id, words, 1); break;
    case CLIP_PLANE: CALL(SetClipPlane, id, words); break;
    default: refused = 1;
    }
}

static void set_shader(const DWORD *code) {
    IDirect3DVertexShader9 *vertex = NULL;
    IDirect3DPixelShader9 *pixel = NULL;
    if (code[0] >> 16 == 0xFFFE) {
        CALL(CreateVertexShader, code, &vertex);
        CALL(SetVertexShader, vertex);
    } else {
        CALL(CreatePixelShader, code, &pixel);
        CALL(SetPixelShader, pixel);
    }
}

/* Number, shape, format, side, depth, levels and bytes a texel; then the levels of a square texture. */
static void make_texture(const DWORD *a) {
    const char *from = (const char *) (a + 7);
    void *made = NULL;
    if (a[1] == D3DRTYPE_TEXTURE) CALL(CreateTexture, a[3], a[3], a[5], 0, a[2], D3DPOOL_MANAGED, (void *) &made, NULL);
    if (a[1] == D3DRTYPE_CUBETEXTURE) CALL(CreateCubeTexture, a[3], a[5], 0, a[2], D3DPOOL_MANAGED, (void *) &made, NULL);
    if (a[1] == D3DRTYPE_VOLUMETEXTURE)
        CALL(CreateVolumeTexture, a[3], a[3], a[4], a[5], 0, a[2], D3DPOOL_MANAGED, (void *) &made, NULL);
    textures[a[0]] = made;
    for (DWORD level = 0; made && level < a[5]; level++) {
        DWORD side = max(1, a[3] >> level), layers = a[1] == D3DRTYPE_CUBETEXTURE ? 6 : max(1, a[4] >> level);
        for (DWORD layer = 0; layer < layers; layer++) {
            D3DLOCKED_RECT rect;
            D3DLOCKED_BOX box;
            if (a[1] == D3DRTYPE_TEXTURE) IDirect3DTexture9_LockRect((IDirect3DTexture9 *) made, level, &rect, NULL, 0);
            if (a[1] == D3DRTYPE_CUBETEXTURE) IDirect3DCubeTexture9_LockRect((IDirect3DCubeTexture9 *) made, layer, level, &rect, NULL, 0);
            if (a[1] == D3DRTYPE_VOLUMETEXTURE) {
                IDirect3DVolumeTexture9_LockBox((IDirect3DVolumeTexture9 *) made, level, &box, NULL, 0);
                rect = (D3DLOCKED_RECT) {box.RowPitch, (char *) box.pBits + layer * box.SlicePitch};
            }
            for (DWORD row = 0; row < side; row++, from += side * a[6])
                memcpy((char *) rect.pBits + row * rect.Pitch, from, side * a[6]);
            if (a[1] == D3DRTYPE_TEXTURE) IDirect3DTexture9_UnlockRect((IDirect3DTexture9 *) made, level);
            if (a[1] == D3DRTYPE_CUBETEXTURE) IDirect3DCubeTexture9_UnlockRect((IDirect3DCubeTexture9 *) made, layer, level);
            if (a[1] == D3DRTYPE_VOLUMETEXTURE) IDirect3DVolumeTexture9_UnlockBox((IDirect3DVolumeTexture9 *) made, level);
        }
    }
}

/* Primitive type and count, stride, vertices, whether indexed, elements; then those, the vertices and 16-bit indices. */
static void draw(const DWORD *a) {
    D3DVERTEXELEMENT9 elements[MAXD3DDECLLENGTH + 1];
    IDirect3DVertexDeclaration9 *declaration = NULL;
    const char *vertices = (const char *) (a + 6 + a[5]);
    for (DWORD i = 0, *word = (DWORD *) a + 6; i < a[5]; i++, word++)
        elements[i] = (D3DVERTEXELEMENT9) {0, *word & 0xFFFF, *word >> 16 & 0xFF, 0, *word >> 24 & 0xF, *word >> 28};
    elements[a[5]] = (D3DVERTEXELEMENT9) D3DDECL_END();
    CALL(CreateVertexDeclaration, elements, &declaration);
    CALL(SetVertexDeclaration, declaration);
    if (a[4]) CALL(DrawIndexedPrimitiveUP, a[0], 0, a[3], a[1], vertices + a[2] * a[3], D3DFMT_INDEX16, vertices, a[2]);
    else CALL(DrawPrimitiveUP, a[0], a[1], vertices, a[2]);
}

/* A frame of which a call was refused has no pixels. */
static void read_target(IDirect3DSurface9 *target) {
    D3DLOCKED_RECT rect;
    D3DSURFACE_DESC size;
    IDirect3DSurface9 *copy;
    IDirect3DSurface9_GetDesc(target, &size);
    CALL(CreateOffscreenPlainSurface, size.Width, size.Height, size.Format, D3DPOOL_SYSTEMMEM, &copy, NULL);
    CALL(GetRenderTargetData, target, copy);
    IDirect3DSurface9_LockRect(copy, &rect, NULL, D3DLOCK_READONLY);
    answer(rect.pBits, refused ? 0 : rect.Pitch * size.Height);
    IDirect3DSurface9_UnlockRect(copy);
    IDirect3DSurface9_Release(copy);
    refused = 0;
}

int main(void) {
    HWND window = CreateWindowA("static", "", WS_POPUP, 0, 0, 8, 8, NULL, NULL, NULL, NULL);
    D3DPRESENT_PARAMETERS present = {8, 8, D3DFMT_A8R8G8B8, .SwapEffect = D3DSWAPEFFECT_DISCARD, .Windowed = TRUE,
                                     .EnableAutoDepthStencil = TRUE, .AutoDepthStencilFormat = D3DFMT_D24S8};
    FILE *calls = fopen("calls", "rb");
    DWORD head[2], *a = NULL;
    answers = fopen("answers", "wb");
    if (FAILED(IDirect3D9_CreateDevice(Direct3DCreate9(D3D_SDK_VERSION), 0, D3DDEVTYPE_HAL, window,
                                       D3DCREATE_HARDWARE_VERTEXPROCESSING, &present, &device))) return 1;
    CALL(CreateStateBlock, D3DSBT_ALL, &defaults);
    IDirect3DDevice9_BeginScene(device);
    while (fread(head, 4, 2, calls) == 2 && fread(a = realloc(a, head[1] + 4), 1, head[1], calls) == head[1]) {
        switch (head[0]) {
        case ASSEMBLE: assemble((char *) a); break;
        case SURFACE: make_surface(a); break;
        case ATTACH: a[0] < 4 ? CALL(SetRenderTarget, a[0], image(a + 1)) : CALL(SetDepthStencilSurface, image(a + 1)); break;
        case COPY: copy_image(a); break;
        case DEFAULTS: set_defaults(); break;
        case STATE: set_state(a[0], a[1], a[2], a + 3); break;
        case SHADER: set_shader(a); break;
        case TEXTURE: make_texture(a); break;
        case BIND: CALL(SetTexture, sampler(a[0]), textures[a[1]]); break;
        case CLEAR: CALL(Clear, 0, NULL, a[0], a[1], 1, 0); break;
        case DRAW: draw(a); break;
        case READ: read_target(image(a)); break;
        }
    }
    return fclose(answers);
}
