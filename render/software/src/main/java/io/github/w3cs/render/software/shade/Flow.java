package io.github.w3cs.render.software.shade;

import io.github.w3cs.render.ir.Instruction;
import io.github.w3cs.render.ir.Instruction.Marker;
import io.github.w3cs.render.software.lanes.Lane;
import io.github.w3cs.render.software.lanes.Registers;
import io.github.w3cs.render.software.lanes.RoutineBuilder;
import io.github.w3cs.render.software.lanes.Step;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Branches and loops as execution masks. Every lane computes everything, but only the active ones change variables, and
 * a block that no lane needs is skipped. A mask is a register of ones and zeros.
 */
final class Flow {

    /** Guards nest, so a loop with thousands of breaks would overflow the stack. */
    private static final int MAX_GUARDS = 16;

    private static final int NONE = -1;

    private final RoutineBuilder routine;
    private final Deque<Scope> scopes = new ArrayDeque<>();
    private Lane active;

    /** The lanes that code outside all blocks has discarded. */
    private Lane discardedOutside;

    /** The variable for the lanes that blocks have discarded. It is cleared before the first block. */
    private int discardedInside = NONE;

    private boolean discardsInside;

    private static final class Scope {
        final int mask;
        final int elseMask;
        final boolean loops;

        /** The blocks that were opened after breaks, so that the rest is skipped once all lanes have left. */
        int guards;
        /** What one lane costs in one pass, without the loops within. */
        int steps;

        Scope(int mask, int elseMask, boolean loops) {
            this.mask = mask;
            this.elseMask = elseMask;
            this.loops = loops;
        }
    }

    Flow(RoutineBuilder routine) {
        this.routine = routine;
        active = routine.number(1);
        discardedOutside = routine.number(0);
    }

    static boolean isBoundary(Instruction instruction) {
        return instruction instanceof Marker
                || instruction instanceof Instruction.If
                || instruction instanceof Instruction.BreakIf;
    }

    /** Adds the cost of an instruction to the innermost loop, if there is one. */
    void charge(int steps) {
        scopes.stream().filter(scope -> scope.loops).findFirst().ifPresent(loop -> loop.steps += steps);
    }

    int newVariable() {
        return newMask(routine.number(0));
    }

    void store(int variable, Lane value) {
        routine.write(variable, scopes.isEmpty() ? value : active.select(value, routine.snapshot(variable)));
    }

    void discard(Lane condition) {
        if (scopes.isEmpty()) {
            discardedOutside = condition.select(routine.number(1), discardedOutside);
        } else {
            discardsInside = true;
            store(discardedInside, condition.select(routine.number(1), routine.snapshot(discardedInside)));
        }
    }

    Lane discarded() {
        return discardsInside ? discardedOutside.max(routine.snapshot(discardedInside)) : discardedOutside;
    }

    void beginIf(Lane condition) {
        Lane none = routine.number(0);
        open(new Scope(newMask(condition.select(active, none)), newMask(condition.select(none, active)), false));
    }

    void mark(Marker marker) {
        switch (marker) {
            case LOOP -> open(new Scope(newMask(active), NONE, true));
            case ELSE -> open(new Scope(close().elseMask, NONE, false));
            case END_IF, END_LOOP -> {
                close();
                active = scopes.isEmpty() ? routine.number(1) : routine.snapshot(scopes.element().mask);
            }
        }
    }

    void breakIf(Lane condition) {
        Lane leaving = condition.select(active, routine.number(0));
        for (Scope scope : scopes) {
            routine.write(scope.mask, routine.snapshot(scope.mask).minus(leaving));
            if (scope.loops) {
                break;
            }
        }
        if (scopes.element().guards < MAX_GUARDS) {
            scopes.element().guards++;
            routine.beginBlock();
        }
        active = routine.snapshot(scopes.element().mask);
    }

    private int newMask(Lane value) {
        int register = routine.newRegister();
        routine.write(register, value);
        return register;
    }

    private void open(Scope scope) {
        if (discardedInside == NONE) {
            discardedInside = newVariable();
        }
        scopes.push(scope);
        routine.beginBlock();
        active = routine.snapshot(scope.mask);
    }

    private Scope close() {
        Scope scope = scopes.pop();
        for (int guard = 0; guard < scope.guards; guard++) {
            routine.endBlock(steps -> new Branch(scope.mask, steps));
        }
        routine.endBlock(
                steps -> scope.loops ? new Loop(scope.mask, steps, scope.steps) : new Branch(scope.mask, steps));
        return scope;
    }

    private static boolean any(Registers registers, int mask, int lanes) {
        float[] values = registers.floats[mask];
        for (int lane = 0; lane < lanes; lane++) {
            if (values[lane] != 0) {
                return true;
            }
        }
        return false;
    }

    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Branch(int mask, Step[] body) implements Step {
        @Override
        public void run(Registers registers, int lanes) {
            if (any(registers, mask, lanes)) {
                Step.runAll(body, registers, lanes);
            }
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Loop(int mask, Step[] body, int steps) implements Step {
        @Override
        public void run(Registers registers, int lanes) {
            while (any(registers, mask, lanes)) {
                registers.meter.spend((long) lanes * steps);
                Step.runAll(body, registers, lanes);
            }
        }
    }
}
