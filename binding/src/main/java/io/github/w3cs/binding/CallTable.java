package io.github.w3cs.binding;

import io.github.w3cs.device.D3dException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds what to do for the name of a call, such as {@code IDirect3DDevice9Ex::Clear}. */
final class CallTable {
    private static final Pattern METHOD = Pattern.compile("IDirect3D([A-Za-z]*)([89])(?:Ex)?::(\\w+).*");
    private static final Pattern HARMLESS_FUNCTION = Pattern.compile("Direct3D[A-Za-z9]*Create[89](Ex)?|D3DPERF_\\w+");
    private static final Pattern HARMLESS_METHOD =
            Pattern.compile("(?!GetDC$)(Get|Check|Enum|Evict|Validate|Unlock|AddDirty)\\w*"
                    + "|AddRef|TestCooperativeLevel|ResourceManagerDiscardBytes|RegisterSoftwareDevice|ReleaseDC|PreLoad"
                    + "|Set(Priority|PrivateData|AutoGenFilterType|CursorPosition|DialogBoxMode|ClipStatus)|FreePrivateData"
                    + "|Set(SoftwareVertexProcessing|GPUThreadPriority|MaximumFrameLatency)|WaitForVBlank"
                    + "|BeginScene|EndScene|DeletePatch");

    private final Map<String, Consumer<Call>> handlers = new HashMap<>();
    private final ComObjects objects;

    CallTable(ComObjects objects) {
        this.objects = objects;
    }

    /** Handles names such as {@code Device9::Clear}. Without the version or the interface they match any. */
    void on(String names, Consumer<Call> handler) {
        for (String name : names.split(" ", -1)) {
            handlers.put(name, handler);
        }
    }

    /** Handles methods of a device, such as {@code Clear} or {@code 9::SetFVF}. */
    void onDevice(String names, BiConsumer<Replica, Call> handler) {
        for (String name : names.split(" ", -1)) {
            on("Device" + (name.contains("::") ? "" : "::") + name, call -> {
                Replica replica = objects.get(call.get(0), Replica.class);
                handler.accept(replica, call);
                objects.weigh(replica);
            });
        }
    }

    Consumer<Call> find(String name) {
        Matcher parts = METHOD.matcher(name);
        boolean isMethod = parts.matches();
        String method = isMethod ? "::" + parts.group(3) : name;
        List<String> keys = isMethod
                ? List.of(parts.group(1) + parts.group(2) + method, parts.group(1) + method, method)
                : List.of(name);
        for (String key : keys) {
            Consumer<Call> handler = handlers.get(key);
            if (handler != null) {
                return method.startsWith("::Get") ? call -> ask(handler, call) : handler;
            }
        }
        if (isMethod
                ? HARMLESS_METHOD.matcher(parts.group(3)).matches()
                : HARMLESS_FUNCTION.matcher(name).matches()) {
            return call -> {};
        }
        return call -> {
            throw D3dException.unsupported("this call");
        };
    }

    /** A getter changes no picture. If its answer cannot be named, only a later use of that is refused. */
    private static void ask(Consumer<Call> getter, Call call) {
        try {
            getter.accept(call);
        } catch (D3dException _) {
            // The program has had its answer.
        }
    }
}
