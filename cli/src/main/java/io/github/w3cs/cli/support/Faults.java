package io.github.w3cs.cli.support;

import com.grack.nanojson.JsonArray;
import com.grack.nanojson.JsonObject;
import io.github.w3cs.wire.W3csException;
import java.util.ArrayList;
import java.util.List;

/** What was wrong with a stream. The first few faults are told as they come, and the rest are counted. */
public final class Faults {
    private static final int TOLD = 20;

    private final Terminal terminal;
    private final String stream;
    private final List<W3csException> told = new ArrayList<>();
    private long count;

    Faults(Terminal terminal, String stream) {
        this.terminal = terminal;
        this.stream = stream;
    }

    synchronized void add(W3csException fault) {
        if (++count <= TOLD) {
            told.add(fault);
            terminal.warn(stream + ": " + fault.getMessage());
        } else if (count == TOLD + 1) {
            terminal.warn(stream + ": further faults are only counted");
        }
    }

    /** {@return how many there were} */
    public synchronized long count() {
        return count;
    }

    /** {@return the first few, in words} */
    public synchronized List<String> messages() {
        return told.stream().map(fault -> String.valueOf(fault.getMessage())).toList();
    }

    /** {@return the first few, each with its rule, offset and cause} */
    public synchronized JsonArray toJson() {
        JsonArray faults = new JsonArray();
        for (W3csException fault : told) {
            faults.add(JsonObject.builder()
                    .value("rule", fault.rule().number())
                    .value("offset", fault.offset())
                    .value("message", fault.detail())
                    .done());
        }
        return faults;
    }
}
