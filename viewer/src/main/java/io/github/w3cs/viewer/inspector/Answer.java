package io.github.w3cs.viewer.inspector;

import com.grack.nanojson.JsonObject;
import io.github.w3cs.render.Picture;

/** What goes back to the page: JSON, and words for what would be slow as that, such as pixels and vertices. */
public final class Answer {
    public final JsonObject facts;
    public final int[] words;

    Answer(JsonObject facts, int... words) {
        this.facts = facts;
        this.words = words;
    }

    /** Takes over a picture, whose words become the bytes red, green, blue and alpha. */
    static Answer of(Picture picture) {
        int[] words = picture.pixels();
        for (int i = 0; i < words.length; i++) {
            words[i] = (words[i] & 0xFF00FF00) | (words[i] >> 16 & 0xFF) | (words[i] & 0xFF) << 16;
        }
        return new Answer(
                JsonObject.builder()
                        .value("width", picture.width())
                        .value("height", picture.height())
                        .done(),
                words);
    }

    /** Has the bits of some floats, and then some integers. */
    static Answer of(float[] floats, int... integers) {
        int[] words = new int[floats.length + integers.length];
        for (int i = 0; i < floats.length; i++) {
            words[i] = Float.floatToRawIntBits(floats[i]);
        }
        System.arraycopy(integers, 0, words, floats.length, integers.length);
        return new Answer(JsonObject.builder().value("floats", floats.length).done(), words);
    }

    Answer with(String key, Object value) {
        facts.put(key, value);
        return this;
    }
}
