package io.github.w3cs.bench;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/**
 * Joins this network namespace to a new one by a link that delays, loses and caps packets, with a queue of 100 ms. It
 * forwards them itself, since not every kernel has netem. TCP's default here is CUBIC, as on most hosts.
 */
final class ShapedLink implements AutoCloseable {
    static final String NEAR = "192.0.2.1";
    static final int ROUND_TRIP_MILLIS = 100;

    private static final String FAR = "192.0.2.2";
    private static final long QUEUE_NANOS = MILLISECONDS.toNanos(100);
    private static final long FLAP_NANOS = SECONDS.toNanos(2);
    private static final int DOWNLOAD_PORT = 5001;
    private static final int SOURCE_PORT_AT = 20;

    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Packet(byte[] bytes, long due) {}

    /** The bytes that have reached the far side, headers included: the download's, and all others. */
    final AtomicLong downloaded = new AtomicLong();

    final AtomicLong streamed = new AtomicLong();

    volatile Impairment impairment = Impairment.CLEAN;

    private final Process farSide = new ProcessBuilder("unshare", "--net", "sh", "-c", "echo; exec cat").start();

    ShapedLink() throws IOException, InterruptedException {
        var _ = farSide.getInputStream().read(); // its namespace is there
        Tun near = new Tun("eth0");
        Tun far = new Tun("eth1");
        String setUp = "ip link set lo up; ip address add %2$s/24 dev %1$s; ip link set %1$s up;"
                + " ip route add default dev %1$s; ip route replace 192.0.2.0/24 dev %1$s congctl cubic;";
        run(List.of(), setUp.formatted("eth0", NEAR) + " ip link set eth1 netns " + farSide.pid());
        run(onFarSide(), setUp.formatted("eth1", FAR));
        forward(near, far, true);
        forward(far, near, false);
    }

    private static void run(List<String> prefix, String script) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(prefix);
        command.addAll(List.of("sh", "-ec", "PATH=$PATH:/usr/sbin:/sbin; " + script));
        if (new ProcessBuilder(command).inheritIO().start().waitFor() != 0) {
            throw new IOException("the link cannot be set up");
        }
    }

    /** Returns the words before a command that is to run on the far side. */
    List<String> onFarSide() {
        return List.of("nsenter", "--net", "--target", Long.toString(farSide.pid()));
    }

    private void forward(Tun from, Tun to, boolean isDown) {
        BlockingQueue<Packet> flying = new LinkedBlockingQueue<>();
        Thread.ofPlatform().daemon().start(() -> shape(from, flying, new Random(isDown ? 1 : 2)));
        Thread.ofPlatform().daemon().start(() -> {
            try {
                while (true) {
                    Packet packet = flying.take();
                    while (packet.due - System.nanoTime() > 0) {
                        LockSupport.parkNanos(packet.due - System.nanoTime());
                    }
                    to.write(packet.bytes);
                    if (isDown && packet.bytes.length > SOURCE_PORT_AT + 1) {
                        boolean isDownload = ByteBuffer.wrap(packet.bytes).getShort(SOURCE_PORT_AT) == DOWNLOAD_PORT;
                        (isDownload ? downloaded : streamed).addAndGet(packet.bytes.length);
                    }
                }
            } catch (InterruptedException closing) {
                Thread.currentThread().interrupt();
            }
        });
    }

    /** Packets keep their order through jitter, as on Wi-Fi and mobile links. */
    private void shape(Tun from, BlockingQueue<Packet> flying, Random random) {
        long busyUntil = System.nanoTime();
        int toLose = 0;
        for (byte[] packet = from.read(); packet.length > 0; packet = from.read()) {
            Impairment link = impairment;
            long now = System.nanoTime();
            boolean capped = link.megabits > 0 && (link != Impairment.FLAPPING || now / FLAP_NANOS % 2 == 0);
            busyUntil = Math.max(busyUntil, now);
            if (busyUntil - now > QUEUE_NANOS) {
                continue;
            }
            busyUntil += capped ? (long) (packet.length * Byte.SIZE * 1000 / link.megabits) : 0;
            toLose = toLose == 0 && random.nextDouble() < link.loss / link.burstPackets ? link.burstPackets : toLose;
            if (toLose > 0) {
                toLose--;
                continue;
            }
            double millis = ROUND_TRIP_MILLIS / 2.0 + link.jitterMillis * (2 * random.nextDouble() - 1);
            flying.add(new Packet(packet, busyUntil + (long) (millis * 1e6)));
        }
    }

    /** Starts an endless TCP download to the far side, which ends with the process that it returns. */
    Process download() throws IOException {
        try (ServerSocket listener = new ServerSocket(DOWNLOAD_PORT, 1, InetAddress.getByName(NEAR))) {
            List<String> command = new ArrayList<>(onFarSide());
            command.addAll(List.of("bash", "-c", "exec cat </dev/tcp/" + NEAR + "/" + DOWNLOAD_PORT + " >/dev/null"));
            Process reader = new ProcessBuilder(command).start();
            Socket socket = listener.accept();
            Thread.ofPlatform().daemon().start(() -> {
                try (socket) {
                    for (byte[] zeros = new byte[1 << 16]; ; ) {
                        socket.getOutputStream().write(zeros);
                    }
                } catch (IOException _) {
                    // The reader is gone.
                }
            });
            return reader;
        }
    }

    @Override
    public void close() {
        farSide.destroy();
    }
}
