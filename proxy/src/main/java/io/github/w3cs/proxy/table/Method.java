package io.github.w3cs.proxy.table;

import java.util.List;

/**
 * A row of the table.
 *
 * @param group the name of its section
 * @param interfaces the interfaces that have it, without the prefix and the version
 * @param action what the DLL does with it
 * @param name its own name
 * @param parameters its parameters, of which a method's first is its object
 * @param result the table's word for its result
 */
public record Method(
        String group, List<String> interfaces, Action action, String name, List<Parameter> parameters, String result) {
    /** The table says what each means. */
    public enum Action {
        /** Not sent. */
        PASS,
        /** Sent if it succeeds. */
        RECORD,
        /** Sent if it succeeds, and answered. */
        CHECK,
        /** Written by hand. */
        OWN,
        /** No method of Direct3D. */
        MESSAGE
    }

    /** {@return the name that the binding and the user know it by, such as {@code IDirect3DDevice9::Clear}} */
    public String fullName(int version) {
        return action == Action.MESSAGE ? name : interfaceName(group, version) + "::" + name;
    }

    /** {@return the name that an interface of the table has in Direct3D} */
    public static String interfaceName(String kind, int version) {
        return "IDirect3D" + (kind.equals("Direct3D") ? "" : kind) + version;
    }
}
