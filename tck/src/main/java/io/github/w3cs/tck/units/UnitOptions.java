package io.github.w3cs.tck.units;

import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Texture;
import java.util.List;
import java.util.Map;

/**
 * What the commands of a unit may use, and what they must.
 *
 * @param textures the live textures, whose ids count from 1
 * @param shaders the reliable blobs, whose ids count from 1; with none, commands use nothing of shaders
 * @param rectangles whether a clear may have rectangles
 * @param call the words of every new call, or none to leave them to the dice
 * @param bindings the ids that new bindings give to stages, or none to leave them to the dice
 */
record UnitOptions(
        List<Texture> textures,
        List<Blob> shaders,
        boolean rectangles,
        List<Integer> call,
        Map<Integer, Integer> bindings) {}
