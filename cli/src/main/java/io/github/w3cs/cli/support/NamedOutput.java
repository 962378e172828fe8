package io.github.w3cs.cli.support;

import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Says which output failed, and why: the JDK's exceptions for a full disk have no path. The first fault is thrown again by
 * every later call, since libraries wrap it, or bury it under one of their own while they close.
 */
final class NamedOutput extends OutputStream {
    private interface Step {
        void run() throws IOException;
    }

    private final OutputStream out;
    private final String name;
    private @Nullable IOException fault;

    NamedOutput(OutputStream out, String name) {
        this.out = out;
        this.name = name;
    }

    @Override
    public void write(int value) throws IOException {
        attempt(() -> out.write(value));
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        attempt(() -> out.write(bytes, offset, length));
    }

    @Override
    public void flush() throws IOException {
        attempt(out::flush);
    }

    @Override
    public void close() throws IOException {
        try (out) {
            attempt(out::close);
        }
    }

    private void attempt(Step step) throws IOException {
        if (fault == null) {
            try {
                step.run();
                return;
            } catch (IOException e) {
                fault = e;
            }
        }
        throw new Failure.Unwritable(name, fault);
    }
}
