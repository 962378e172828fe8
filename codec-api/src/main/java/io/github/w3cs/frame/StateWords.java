package io.github.w3cs.frame;

/** The order of the words of each structured state, which is that of Direct3D's structures. */
final class StateWords {
    private StateWords() {}

    static Material material(StateTable t) {
        return new Material(color(t, 0, 0), color(t, 0, 4), color(t, 0, 8), color(t, 0, 12), t.floatWord(0, 16));
    }

    static void write(Material material, int[] words) {
        write(material.diffuse(), words, 0);
        write(material.ambient(), words, 4);
        write(material.specular(), words, 8);
        write(material.emissive(), words, 12);
        words[16] = bits(material.power());
    }

    static Light light(StateTable t, int entry) {
        return new Light(
                t.word(entry, 0),
                color(t, entry, 1),
                color(t, entry, 5),
                color(t, entry, 9),
                vector(t, entry, 13),
                vector(t, entry, 16),
                t.floatWord(entry, 19),
                t.floatWord(entry, 20),
                vector(t, entry, 21),
                t.floatWord(entry, 24),
                t.floatWord(entry, 25));
    }

    static void write(Light light, int[] words) {
        words[0] = light.type();
        write(light.diffuse(), words, 1);
        write(light.specular(), words, 5);
        write(light.ambient(), words, 9);
        write(light.position(), words, 13);
        write(light.direction(), words, 16);
        words[19] = bits(light.range());
        words[20] = bits(light.falloff());
        write(light.attenuation(), words, 21);
        words[24] = bits(light.theta());
        words[25] = bits(light.phi());
    }

    static Viewport viewport(StateTable t) {
        return new Viewport(
                t.word(0, 0), t.word(0, 1), t.word(0, 2), t.word(0, 3), t.floatWord(0, 4), t.floatWord(0, 5));
    }

    static void write(Viewport viewport, int[] words) {
        words[0] = viewport.x();
        words[1] = viewport.y();
        words[2] = viewport.width();
        words[3] = viewport.height();
        words[4] = bits(viewport.minZ());
        words[5] = bits(viewport.maxZ());
    }

    static Rect rect(StateTable t) {
        return new Rect(t.word(0, 0), t.word(0, 1), t.word(0, 2), t.word(0, 3));
    }

    static void write(Rect rect, int[] words) {
        words[0] = rect.left();
        words[1] = rect.top();
        words[2] = rect.right();
        words[3] = rect.bottom();
    }

    static int bits(float value) {
        return Float.floatToRawIntBits(value);
    }

    private static Color color(StateTable t, int entry, int at) {
        return new Color(
                t.floatWord(entry, at),
                t.floatWord(entry, at + 1),
                t.floatWord(entry, at + 2),
                t.floatWord(entry, at + 3));
    }

    private static void write(Color color, int[] words, int at) {
        words[at] = bits(color.red());
        words[at + 1] = bits(color.green());
        words[at + 2] = bits(color.blue());
        words[at + 3] = bits(color.alpha());
    }

    private static Vector3 vector(StateTable t, int entry, int at) {
        return new Vector3(t.floatWord(entry, at), t.floatWord(entry, at + 1), t.floatWord(entry, at + 2));
    }

    private static void write(Vector3 vector, int[] words, int at) {
        words[at] = bits(vector.x());
        words[at + 1] = bits(vector.y());
        words[at + 2] = bits(vector.z());
    }

    /** Returns four letters as Direct3D's {@code MAKEFOURCC} packs them. */
    static int fourCc(String letters) {
        return letters.charAt(0) | letters.charAt(1) << 8 | letters.charAt(2) << 16 | letters.charAt(3) << 24;
    }
}
