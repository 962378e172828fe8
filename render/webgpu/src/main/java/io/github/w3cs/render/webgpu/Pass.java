package io.github.w3cs.render.webgpu;

import java.util.Arrays;

/** The commands of a render pass, without those that would change nothing. They cross to JavaScript in one array. */
final class Pass {
    /** A command's number is its case in {@code webgpu.js}. */
    enum Command {
        PIPELINE(0, 1),
        UNIFORMS(1, 2),
        TEXTURES(2, 1),
        VERTICES(3, 2),
        INDICES(4, 1),
        SCISSOR(5, 4),
        VIEWPORT(6, 4),
        STENCIL_REFERENCE(7, 1),
        BLEND_CONSTANT(8, 4),
        DRAW(9, 4),
        INSTANCES(10, 2);

        final int number;
        final int arguments;

        Command(int number, int arguments) {
            this.number = number;
            this.arguments = arguments;
        }
    }

    private static final int LONGEST = 5;

    /** Where the arguments of the latest of each command are, or 0. */
    private final int[] latest = new int[Command.values().length];

    private double[] numbers = new double[1024];
    private int size;

    boolean isEmpty() {
        return size == 0;
    }

    void add(Command command, double a) {
        add(command, a, 0, 0, 0);
    }

    void add(Command command, double a, double b) {
        add(command, a, b, 0, 0);
    }

    void add(Command command, double a, double b, double c, double d) {
        if (size + LONGEST > numbers.length) {
            numbers = Arrays.copyOf(numbers, 2 * numbers.length);
        }
        numbers[size] = command.number;
        numbers[size + 1] = a;
        numbers[size + 2] = b;
        numbers[size + 3] = c;
        numbers[size + 4] = d;
        int before = latest[command.number];
        boolean repeated = before != 0 && command != Command.DRAW;
        for (int i = 0; i < command.arguments && repeated; i++) {
            repeated = numbers[before + i] == numbers[size + 1 + i];
        }
        if (!repeated) {
            latest[command.number] = size + 1;
            size += 1 + command.arguments;
        }
    }

    /** {@return the commands so far, which are then forgotten} */
    double[] take() {
        double[] commands = Arrays.copyOf(numbers, size);
        size = 0;
        Arrays.fill(latest, 0);
        return commands;
    }
}
