package io.github.w3cs.render.lowering;

import io.github.w3cs.render.ir.ShaderBuilder;
import io.github.w3cs.render.syntax.Bank;
import io.github.w3cs.render.syntax.Register;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The value that each writable register holds at the point being lowered. Registers cost nothing at run time: only the
 * components that a branch or loop writes pass through variables.
 */
final class RegisterFile {
    private final ShaderBuilder code;
    private final int zero;
    private final int one;
    private Map<Register, int[]> contents = new HashMap<>(); // the arrays are never changed

    RegisterFile(ShaderBuilder code) {
        this.code = code;
        zero = code.constant(0);
        one = code.constant(1);
    }

    boolean isWritten(Register register) {
        return contents.containsKey(register);
    }

    /** Registers start as zeros, but for the w of texture coordinates, so that a projection divides by 1. */
    int[] get(Register register) {
        int[] values = contents.get(register);
        return values != null
                ? values
                : new int[] {zero, zero, zero, register.bank() == Bank.TEXCOORD_OUT ? one : zero};
    }

    void set(Register register, int component, int value) {
        int[] values = get(register).clone();
        values[component] = value;
        contents.put(register, values);
    }

    Map<Register, int[]> snapshot() {
        return new HashMap<>(contents);
    }

    void restore(Map<Register, int[]> snapshot) {
        contents = new HashMap<>(snapshot);
    }

    /** Moves some components into new variables, ahead of the branch or loop that writes them. */
    Carried carry(Map<Register, Integer> masks) {
        var carried = new Carried();
        masks.forEach((register, mask) -> {
            for (int component = 0; component < 4; component++) {
                if ((mask >> component & 1) != 0) {
                    var cell = new Cell(register, component, code.newVariable());
                    cell.held = get(register)[component];
                    code.store(cell.variable, cell.held);
                    carried.cells.add(cell);
                }
            }
        });
        return carried;
    }

    private static final class Cell {
        static final int UNKNOWN = -1;

        final Register register;
        final int component;
        final int variable;
        /** The value that the variable holds on every path to here. */
        int held;

        Cell(Register register, int component, int variable) {
            this.register = register;
            this.component = component;
            this.variable = variable;
        }
    }

    /** The variables of one branch or loop. */
    final class Carried {
        private final List<Cell> cells = new ArrayList<>();

        /** Brings the variables up to date with the registers. */
        void saveChanged() {
            for (Cell cell : cells) {
                int value = get(cell.register)[cell.component];
                if (value != cell.held) {
                    code.store(cell.variable, value);
                    cell.held = Cell.UNKNOWN;
                }
            }
        }

        /** Brings the registers up to date with the variables. */
        void load() {
            for (Cell cell : cells) {
                cell.held = code.load(cell.variable);
                set(cell.register, cell.component, cell.held);
            }
        }
    }
}
