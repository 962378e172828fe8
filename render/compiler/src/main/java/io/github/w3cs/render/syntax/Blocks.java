package io.github.w3cs.render.syntax;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Matches up branches, loops and subroutines, and checks that they nest within the profile's limits. */
final class Blocks {
    /** 24 static and 24 dynamic branches, and four loops. */
    private static final int MAX_DEPTH = 52;
    /** The most statements once calls are replaced by their subroutines, which bounds the work of lowering. */
    private static final int MAX_EXPANDED = 1 << 16;

    private final Profile profile;
    private final List<Statement> statements;
    private final int[] ends;
    private final Map<Register, Integer> labels = new HashMap<>();
    private int endOfMain;
    private int expanded;

    Blocks(Profile profile, List<Statement> statements) {
        this.profile = profile;
        this.statements = statements;
        ends = new int[statements.size()];
        endOfMain = statements.size();
        match();
        follow(0, endOfMain, 0, 0, false);
        for (Statement statement : statements) {
            if (statement.op().calls()) {
                targetOf(statement);
            }
        }
    }

    int endOf(int position) {
        return ends[position];
    }

    int endOfMain() {
        return endOfMain;
    }

    int targetOf(Statement call) {
        Integer target = labels.get(call.source(0).register());
        if (target == null) {
            throw call.fault("names " + call.source(0).register() + ", which no label defines");
        }
        return target;
    }

    private void match() {
        Deque<Integer> open = new ArrayDeque<>();
        int loops = 0;
        boolean returned = false;
        for (int at = 0; at < statements.size(); at++) {
            Statement statement = statements.get(at);
            if (returned != (statement.op() == Op.LABEL)) {
                throw statement.fault(returned ? "follows ret without a label" : "must follow ret");
            }
            returned = statement.op() == Op.RET;
            switch (statement.op()) {
                case IF, IFC -> open.push(at);
                case ELSE -> {
                    close(open, at, Op.IF, Op.IFC);
                    open.push(at);
                }
                case ENDIF -> close(open, at, Op.IF, Op.IFC, Op.ELSE);
                case LOOP, REP -> {
                    open.push(at);
                    loops++;
                }
                case ENDLOOP, ENDREP -> {
                    close(open, at, statement.op() == Op.ENDLOOP ? Op.LOOP : Op.REP);
                    loops--;
                }
                case BREAK, BREAKC, BREAKP -> {
                    if (loops == 0) {
                        throw statement.fault("is outside every loop");
                    }
                }
                case LABEL -> {
                    if (labels.put(statement.source(0).register(), at) != null) {
                        throw statement.fault("defines " + statement.source(0).register() + " twice");
                    }
                    open.push(at);
                }
                case RET -> {
                    if (labels.isEmpty() && open.isEmpty()) {
                        endOfMain = at;
                    } else {
                        close(open, at, Op.LABEL);
                    }
                }
                default -> {}
            }
            if (open.size() > MAX_DEPTH) {
                throw statement.fault("is nested more than " + MAX_DEPTH + " deep");
            }
        }
        if (!open.isEmpty()) {
            throw statements.get(open.pop()).fault("is never closed");
        }
    }

    private void close(Deque<Integer> open, int at, Op... openers) {
        Op innermost = open.isEmpty() ? null : statements.get(open.element()).op();
        if (innermost == null || !List.of(openers).contains(innermost)) {
            throw statements
                    .get(at)
                    .fault(innermost == null ? "closes nothing" : "cannot close " + innermost.mnemonic());
        }
        ends[open.pop()] = at;
    }

    /** Walks the statements as they run, through loops once and into every call. */
    private void follow(int from, int to, int loops, int calls, boolean counted) {
        for (int at = from; at < to; at++) {
            Statement statement = statements.get(at);
            if (++expanded > MAX_EXPANDED) {
                throw statement.fault("makes the shader longer than " + MAX_EXPANDED + " instructions, calls included");
            } else if (!counted && statement.op() != Op.LOOP && readsCounter(statement)) {
                throw statement.fault("reads aL outside a loop");
            } else if (statement.op() == Op.LOOP || statement.op() == Op.REP) {
                if (loops == profile.loopDepth) {
                    throw statement.fault("nests loops deeper than the " + loops + " of " + profile);
                }
                follow(at + 1, ends[at], loops + 1, calls, counted || statement.op() == Op.LOOP);
                at = ends[at];
            } else if (statement.op().calls()) {
                if (calls == profile.callDepth) {
                    throw statement.fault("nests calls deeper than the " + calls + " of " + profile);
                }
                int label = targetOf(statement);
                follow(label + 1, ends[label], loops, calls + 1, counted);
            }
        }
    }

    private static boolean readsCounter(Statement statement) {
        Destination target = statement.target();
        return (target != null && isCounter(target.index()))
                || statement.sources().stream().anyMatch(source -> isCounter(source) || isCounter(source.index()));
    }

    private static boolean isCounter(@Nullable Source source) {
        return source != null && source.register().bank() == Bank.LOOP;
    }
}
