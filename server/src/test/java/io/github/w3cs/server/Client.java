package io.github.w3cs.server;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import com.grack.nanojson.JsonObject;
import com.grack.nanojson.JsonParser;
import com.grack.nanojson.JsonParserException;
import io.github.jaredmdobson.concentus.OpusDecoder;
import io.github.jaredmdobson.concentus.OpusException;
import io.github.w3cs.codec.Codec;
import io.github.w3cs.codec.DecoderOptions;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.Tolerance;
import io.github.w3cs.server.rig.Needs;
import io.github.w3cs.stream.Channel;
import io.github.w3cs.stream.Link;
import io.github.w3cs.stream.receiver.Receiver;
import io.github.w3cs.stream.support.BundleCache;
import io.github.w3cs.wire.Capability;
import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** What the page does, on the JDK's WebSocket: a receiver that checks each frame against the {@link Game}'s. */
final class Client implements WebSocket.Listener, Receiver.Listener, AutoCloseable {
    static final HttpClient HTTP =
            HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();

    final BlockingQueue<JsonObject> texts = new LinkedBlockingQueue<>();
    final CompletableFuture<Integer> closeStatus = new CompletableFuture<>();
    final List<Integer> shown = new CopyOnWriteArrayList<>();
    final List<String> faults = new CopyOnWriteArrayList<>();
    final BundleCache bundles = new BundleCache(1 << 24);
    final WebSocket socket;

    volatile Set<Capability> capabilities = EnumSet.allOf(Capability.class);
    volatile boolean reading = true;
    volatile boolean checking = true;

    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();
    private final Receiver receiver =
            new Receiver(Codec.preferred(), DecoderOptions.defaults().withBundles(bundles), List.of(), this);
    private final ByteArrayOutputStream binary = new ByteArrayOutputStream();
    private final StringBuilder text = new StringBuilder();
    private final Link socketLink = this::sendBinary;
    private final Future<?> ticking;
    private final OpusDecoder opus = new OpusDecoder(48_000, 2);
    private final AtomicInteger leftOnlySounds = new AtomicInteger();
    private Link current;

    Client(URI page) throws Exception {
        socket = HTTP.newWebSocketBuilder().buildAsync(socketOf(page), this).get();
        ticking = thread.scheduleWithFixedDelay(() -> receiver.tick(now()), 10, 10, TimeUnit.MILLISECONDS);
    }

    static URI socketOf(URI page) {
        return URI.create(page.resolve("socket").toString().replace("http:", "ws:"));
    }

    private static long now() {
        return System.nanoTime() / 1000;
    }

    Client watch() {
        return watch(socketLink);
    }

    Client watch(Link link) {
        thread.execute(() -> {
            current = link;
            receiver.start(link, capabilities, now());
        });
        return this;
    }

    void deliver(Link from, Channel channel, byte[] message) {
        if (!thread.isShutdown()) {
            thread.execute(() -> {
                if (from.equals(current) && !listen(message)) {
                    receiver.accept(channel, message, now());
                }
            });
        }
    }

    /** Returns whether a message is sound, and counts it if it is loud on the left only. */
    private boolean listen(byte[] message) {
        if (!new String(message, 0, 4, US_ASCII).equals("W3CA")) {
            return false;
        }
        int length = ByteBuffer.wrap(message).order(ByteOrder.LITTLE_ENDIAN).getShort(8);
        short[] pcm = new short[2 * 960];
        try {
            opus.decode(message, 10, length, pcm, 0, 960, false);
        } catch (OpusException e) {
            faults.add(e.toString());
        }
        long[] loudness = new long[2];
        for (int i = 0; i < pcm.length; i++) {
            loudness[i % 2] += Math.abs(pcm[i]);
        }
        leftOnlySounds.addAndGet(loudness[0] > 2_000_000 && loudness[0] > 10 * loudness[1] ? 1 : 0);
        return true;
    }

    /** Asks for sound, and waits for it on the transport of the frames. */
    void awaitSoundOnTheLeft() throws InterruptedException {
        say("{\"type\":\"sound\",\"on\":true}");
        int before = leftOnlySounds.get();
        Needs.await("stereo sound", () -> leftOnlySounds.get() > before + 20);
    }

    void awaitFrames(int more) throws InterruptedException {
        int goal = shown.size() + more;
        Needs.await(more + " frames", () -> shown.size() >= goal);
        assertThat(faults).isEmpty();
    }

    /** Passes over text messages until one of a type. */
    JsonObject next(String type) throws InterruptedException {
        while (true) {
            JsonObject message = texts.take();
            assertThat(message).doesNotContainEntry("type", "webrtc-failed");
            if (message.getString("type").equals(type)) {
                return message;
            }
        }
    }

    Receiver.Statistics statistics() throws Exception {
        return thread.submit(() -> receiver.statistics(now())).get();
    }

    synchronized void sendBinary(Channel channel, byte[] message) {
        socket.sendBinary(
                        ByteBuffer.allocate(1 + message.length)
                                .put((byte) channel.id())
                                .put(message)
                                .flip(),
                        true)
                .handle((_, _) -> 0)
                .join();
    }

    synchronized void say(String json) {
        socket.sendText(json, true).handle((_, _) -> 0).join();
    }

    @Override
    public CompletionStage<?> onBinary(WebSocket from, ByteBuffer data, boolean last) {
        byte[] part = new byte[data.remaining()];
        data.get(part);
        binary.writeBytes(part);
        if (last) {
            byte[] whole = binary.toByteArray();
            binary.reset();
            deliver(socketLink, Channel.find(whole[0]), Arrays.copyOfRange(whole, 1, whole.length));
        }
        if (reading) {
            from.request(1);
        }
        return null;
    }

    @Override
    public CompletionStage<?> onText(WebSocket from, CharSequence data, boolean last) {
        text.append(data);
        try {
            if (last) {
                texts.add(JsonParser.object().from(text.toString()));
                text.setLength(0);
            }
        } catch (JsonParserException e) {
            faults.add(e.toString());
        }
        from.request(1);
        return null;
    }

    @Override
    public CompletionStage<?> onClose(WebSocket from, int status, String reason) {
        closeStatus.complete(status);
        return null;
    }

    @Override
    public void onError(WebSocket from, Throwable error) {
        closeStatus.complete(-1);
    }

    @Override
    public void show(Frame frame) {
        if (checking) {
            Tolerance.EXACT.difference(Game.frame(frame.number()), frame).ifPresent(faults::add);
        }
        shown.add(frame.number());
    }

    @Override
    public void failed(String cause) {
        faults.add(cause);
    }

    @Override
    public void close() {
        socket.abort();
        ticking.cancel(false);
        thread.close();
        receiver.close();
    }
}
