package io.github.w3cs.proxy.build;

import static java.util.stream.Collectors.joining;

import io.github.w3cs.proxy.table.Method;
import io.github.w3cs.proxy.table.Method.Action;
import io.github.w3cs.proxy.table.MethodTable;
import io.github.w3cs.proxy.table.Parameter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Writes {@code methods.h}. For each row it has {@code real_Group_Name}, which calls the real Direct3D through the types
 * of its header, {@code record_Group_Name}, which writes the call to the pipe, and the wrapper {@code Group_Name}.
 */
final class WrapperSource {
    private static final Set<String> EXTENDED_IN_9 = Set.of("Direct3D", "Device", "SwapChain");
    private static final Set<String> ONLY_IN_9 =
            Set.of("VertexDeclaration", "VertexShader", "PixelShader", "StateBlock", "Query");

    private final MethodTable table;
    private final StringBuilder out = new StringBuilder();

    private WrapperSource(MethodTable table) {
        this.table = table;
    }

    static String of(MethodTable table) {
        return new WrapperSource(table).write();
    }

    private String write() {
        line("/* Generated from methods.txt. */");
        line("#define TABLE_CHECKSUM " + Integer.toUnsignedString(table.checksum()) + "u");
        List<Method> methods = table.methods();
        for (int row = 0; row < methods.size(); row++) {
            Method method = methods.get(row);
            if (method.action() != Action.PASS) {
                recorder(method, row);
            }
            if (method.action() != Action.MESSAGE) {
                realCall(method);
                wrapper(method);
            }
        }
        vtables();
        return out.toString();
    }

    private void recorder(Method method, int row) {
        line("static inline void record_" + signature(method) + " {");
        line("    put_word(" + row + ");");
        for (int i = 0; i < method.parameters().size(); i++) {
            line("    " + put(method.parameters().get(i)).replace("$0", "$" + i).replace('$', 'a') + ";");
        }
        line("}");
    }

    /** Returns a statement, in which {@code $0} is the argument. */
    private static String put(Parameter parameter) {
        return switch (parameter) {
            case Parameter.Plain.WORD, Parameter.Plain.REST -> "put_word($0)";
            case Parameter.Plain.FLOAT -> "put_float($0)";
            case Parameter.Plain.OBJECT -> "put_object($0)";
            case Parameter.Plain.POINTER -> "(void)$0";
            case Parameter.Returned _ -> "put_object($0 ? *$0 : NULL)";
            case Parameter.Data data -> "put_array($0, $0 ? " + data.count() + " : 0, 1)";
            case Parameter.Array array ->
                "put_array($0, $0 ? (" + array.count() + ") : 0, "
                        + array.element().bytes() + ")";
        };
    }

    private void realCall(Method method) {
        List<Parameter> parameters = method.parameters();
        String arguments = each(method, i -> switch (parameters.get(i)) {
            case Parameter.Plain.OBJECT -> i == 0 ? "real" : "unwrap(a" + i + ")";
            case Parameter.Returned _ -> "(void *)a" + i;
            default -> "a" + i;
        });
        line("static inline " + resultType(method) + " real_" + signature(method) + " {");
        line("    " + typeOf(method.interfaces().getFirst()) + " *real = a0->real;");
        keepResult(method, "real->lpVtbl->" + method.name() + "(" + arguments + ")");
        for (int i = 0; i < parameters.size(); i++) {
            if (parameters.get(i) instanceof Parameter.Returned(String kind, boolean isNew)) {
                line("    result = FAILED(result) ? result : wrap(a0, a%d, KIND_%s, %d);"
                        .formatted(i, kind, isNew ? 1 : 0));
            }
        }
        returnResult(method);
    }

    private void wrapper(Method method) {
        String head = "static " + resultType(method) + " WINAPI " + signature(method);
        if (method.action() == Action.OWN) {
            line(head + ";");
            return;
        }
        String call = cName(method) + "(" + each(method, i -> "a" + i) + ")";
        line(head + " {");
        keepResult(method, "real_" + call);
        if (method.action() != Action.PASS) {
            line("    RECORD_IF(%s, record_%s%s);"
                    .formatted(
                            method.result().isEmpty() ? "result" : "D3D_OK",
                            call,
                            method.action() == Action.CHECK ? ", get_verdict(&result)" : ""));
        }
        returnResult(method);
    }

    /** The compiler refuses a table that misses a method, has one twice, or shares one that lies at different places. */
    private void vtables() {
        Map<String, List<Method>> byInterface = new LinkedHashMap<>();
        for (Method method : table.methods()) {
            for (String kind : method.interfaces()) {
                if (table.version() == 9 || !ONLY_IN_9.contains(kind)) {
                    byInterface.computeIfAbsent(kind, _ -> new ArrayList<>()).add(method);
                }
            }
        }
        byInterface.forEach(this::vtable);
        line("static const method *const METHODS[KINDS] = {");
        byInterface.keySet().forEach(kind -> line("    [KIND_" + kind + "] = " + kind + "_methods,"));
        line("};");
    }

    private void vtable(String kind, List<Method> methods) {
        line("static const method " + kind + "_methods[] = {");
        for (Method method : methods) {
            line("    [" + slot(kind, method) + "] = (method)" + cName(method) + ",");
        }
        line("};");
        line("_Static_assert(sizeof(%sVtbl) == %d * sizeof(method), \"methods.txt lacks a method of %s\");"
                .formatted(typeOf(kind), methods.size(), kind));
        for (Method method : methods) {
            line("_Static_assert(%s == %s, \"%s lies elsewhere in %s\");"
                    .formatted(slot(kind, method), slot(method.interfaces().getFirst(), method), method.name(), kind));
        }
    }

    private String slot(String kind, Method method) {
        return "offsetof(" + typeOf(kind) + "Vtbl, " + method.name() + ") / sizeof(method)";
    }

    private String typeOf(String kind) {
        return Method.interfaceName(kind, table.version())
                + (table.version() == 9 && EXTENDED_IN_9.contains(kind) ? "Ex" : "");
    }

    private void keepResult(Method method, String call) {
        line("    " + (method.result().equals("void") ? "" : resultType(method) + " result = ") + call + ";");
    }

    private void returnResult(Method method) {
        line(method.result().equals("void") ? "}" : "    return result;\n}");
    }

    private static String resultType(Method method) {
        return switch (method.result()) {
            case "" -> "HRESULT";
            case "word" -> "UINT";
            case "pointer" -> "void *";
            default -> method.result();
        };
    }

    private static String signature(Method method) {
        String parameters = each(method, i -> switch (method.parameters().get(i)) {
            case Parameter.Plain.WORD, Parameter.Plain.REST -> "UINT a" + i;
            case Parameter.Plain.FLOAT -> "float a" + i;
            case Parameter.Plain.OBJECT -> "struct object *a" + i;
            case Parameter.Returned _ -> "struct object **a" + i;
            default -> "void *a" + i;
        });
        return cName(method) + "(" + parameters + ")";
    }

    private static String cName(Method method) {
        return method.group() + "_" + method.name();
    }

    private static String each(Method method, IntFunction<String> text) {
        return IntStream.range(0, method.parameters().size()).mapToObj(text).collect(joining(", "));
    }

    private void line(String text) {
        out.append(text).append('\n');
    }
}
