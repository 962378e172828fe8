package io.github.w3cs.server.input;

import java.util.Collection;
import java.util.Locale;

/** Notes the input that a game would get, a line for each event. */
public record InputLog(Collection<String> lines) implements InputSink {
    @Override
    public void pointer(double x, double y) {
        lines.add(String.format(Locale.ROOT, "pointer %.2f %.2f", x, y));
    }

    @Override
    public void button(int button, boolean down) {
        lines.add("button " + button + " " + down);
    }

    @Override
    public void wheel(int steps) {
        lines.add("wheel " + steps);
    }

    @Override
    public void key(String code, boolean down) {
        lines.add("key " + code + " " + down);
    }

    @Override
    public void motion(int right, int down) {
        lines.add("motion " + right + " " + down);
    }

    @Override
    public void wheelSideways(int steps) {
        lines.add("sideways " + steps);
    }

    @Override
    public void type(int codePoint) {
        lines.add("type " + Character.toString(codePoint));
    }
}
