package example;

import io.github.w3cs.codec.Codec;
import io.github.w3cs.frame.Clear;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.State;
import io.github.w3cs.server.ServerOptions;
import io.github.w3cs.server.StreamServer;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** Streams a colour that changes, for as many seconds as its argument says, or for ten minutes. */
public final class ServeColours {
    public static void main(String[] args) throws IOException, InterruptedException {
        int frames = 40 * (args.length > 0 ? Integer.parseInt(args[0]) : 600);
        try (StreamServer server = StreamServer.start(ServerOptions.defaults(), Codec.preferred())) {
            System.out.println("Watch at " + server.viewUrl());
            for (int number = 1; number <= frames; number++) {
                Clear clear = new Clear(State.DEFAULT, Clear.TARGET, 0xFF336600 | (number & 0xFF), 1, 0);
                server.offer(new Frame(number, 640, 480, List.of(clear)));
                Thread.sleep(25);
            }
            try (InputStream page = server.viewUrl().resolve("viewer.wasm").toURL().openStream()) {
                System.out.println("The viewer was served from the class path: " + page.readAllBytes().length + " bytes");
            }
        }
    }
}
