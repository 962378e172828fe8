package io.github.w3cs.proxy;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.w3cs.proxy.build.WindowsCompiler;
import io.github.w3cs.proxy.table.MethodTable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Speaks to the proxy as a DLL would, or would not. */
class GameProxyTest {
    private static final MethodTable TABLE = new MethodTable(9);

    private final News news = new News();

    @Test
    void aWrongTokenIsDroppedUnheard() throws Exception {
        assertThat(send(token -> "x" + token.substring(1), 9, TABLE.checksum())).isEmpty();
        assertThat(news.all).isEmpty();
    }

    @Test
    void aDllOfAnotherReleaseIsNamed() throws Exception {
        send(token -> token, 9, TABLE.checksum() + 1);
        assertThat(news.all).singleElement().asString().contains("d3d9.dll of another release");
    }

    @Test
    void anUnknownCallEndsTheConnection() throws Exception {
        send(token -> token, 9, TABLE.checksum(), TABLE.methods().size());
        assertThat(news.all).last().asString().contains("unknown call");
    }

    @Test
    void aHugeArgumentIsRefusedBeforeItIsRead() throws Exception {
        send(token -> token, 9, TABLE.checksum(), row("WriteBuffer"), 1, 0, Integer.MAX_VALUE);
        assertThat(news.all).last().asString().contains("2147483647 bytes in one argument");
    }

    @Test
    void aQuestionThatFailsIsAnsweredAndReportedOnce() throws Exception {
        byte[] answers = send(token -> token, 9, TABLE.checksum(), row("ReadImage"), 7, row("ReadImage"), 7);
        assertThat(answers).hasSize(Formats.table().length + 3 * Integer.BYTES);
        assertThat(news.all).containsExactly(9, "ReadImage: it names an object that was not made", News.ENDED);
    }

    @ParameterizedTest
    @EnumSource
    void eachDllIsForItsProcessor(Architecture architecture) {
        assumeTrue(WindowsCompiler.missingPackages().isEmpty() || "true".equals(System.getenv("CI")));
        for (String name : List.of("d3d8.dll", "d3d9.dll")) {
            ByteBuffer dll =
                    ByteBuffer.wrap(architecture.dll(name).orElseThrow()).order(ByteOrder.LITTLE_ENDIAN);
            int header = dll.getInt(0x3C);
            assertThat(Architecture.ofMachine(dll.getChar(header + 4))).contains(architecture);
            assertThat(new String(dll.array(), US_ASCII)).contains("\0Direct3DCreate" + name.charAt(3) + "\0");
        }
    }

    private static int row(String name) {
        return TABLE.methods().stream().map(method -> method.name()).toList().indexOf(name);
    }

    /** Returns all that the proxy answers. */
    private byte[] send(UnaryOperator<String> token, int... words) throws IOException, InterruptedException {
        try (var proxy = GameProxy.listen(_ -> {}, news)) {
            String[] setting = proxy.environment().get("W3CS_PROXY").split(":", -1);
            byte[] greeting = ("W3CS" + token.apply(setting[1])).getBytes(US_ASCII);
            ByteBuffer message = ByteBuffer.allocate(greeting.length + Integer.BYTES * words.length);
            message.order(ByteOrder.LITTLE_ENDIAN).put(greeting).asIntBuffer().put(words);
            try (var socket = new Socket(InetAddress.ofLiteral("127.0.0.1"), Integer.parseInt(setting[0]))) {
                socket.getOutputStream().write(message.array());
                socket.shutdownOutput();
                byte[] answers = socket.getInputStream().readAllBytes();
                assertThat(proxy.awaitDisconnect(Duration.ofMinutes(1))).isTrue();
                return answers;
            }
        }
    }
}
