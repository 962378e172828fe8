package io.github.w3cs.render.ir;

import io.github.w3cs.render.ir.Instruction.Expression;
import io.github.w3cs.render.ir.Instruction.Load;
import io.github.w3cs.render.ir.Instruction.Store;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Removes the values and variables that nothing depends on, and renumbers the rest. */
final class DeadCode {
    private DeadCode() {}

    static Shader remove(Shader shader) {
        List<Instruction> code = shader.code();
        boolean[] live = new boolean[code.size()];
        boolean[] loaded = new boolean[shader.variables()];
        // A store later in a loop feeds an earlier load, so one backward pass is not always enough.
        for (boolean again = true; again; ) {
            again = false;
            var overwritten = new BitSet();
            for (int at = code.size() - 1; at >= 0; at--) {
                Instruction instruction = code.get(at);
                if (instruction instanceof Store store) {
                    live[at] |= loaded[store.variable()] && !overwritten.get(store.variable());
                    overwritten.set(store.variable());
                } else if (instruction instanceof Load load) {
                    overwritten.clear(load.variable());
                } else if (!(instruction instanceof Expression)) {
                    live[at] = true;
                    overwritten.clear();
                }
                if (!live[at]) {
                    continue;
                }
                for (int operand : instruction.operands()) {
                    live[operand] = true;
                }
                if (instruction instanceof Load load && !loaded[load.variable()]) {
                    loaded[load.variable()] = true;
                    again = true;
                }
            }
        }
        return compact(code, live, loaded);
    }

    private static Shader compact(List<Instruction> code, boolean[] live, boolean[] loaded) {
        int[] variable = new int[loaded.length];
        int variables = 0;
        for (int i = 0; i < loaded.length; i++) {
            variable[i] = loaded[i] ? variables++ : -1;
        }
        int[] value = new int[code.size()];
        List<Instruction> kept = new ArrayList<>();
        for (int at = 0; at < code.size(); at++) {
            if (live[at]) {
                value[at] = kept.size();
                kept.add(
                        switch (code.get(at).mapOperands(operand -> value[operand])) {
                            case Load load -> new Load(variable[load.variable()]);
                            case Store store -> new Store(variable[store.variable()], store.value());
                            case Instruction other -> other;
                        });
            }
        }
        return new Shader(kept, variables);
    }
}
