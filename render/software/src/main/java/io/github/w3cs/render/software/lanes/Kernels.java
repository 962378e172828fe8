package io.github.w3cs.render.software.lanes;

import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Makes kernels, shares the equal ones between programs and renderers, and decides when they are fused. */
public final class Kernels {
    /** Kernels that stay threaded code. */
    public static final Kernels THREADED = new Kernels(Policy.NEVER, 0);

    private static final int CAPACITY = 4096;
    private static final Optional<Module> VECTOR_API = ModuleLayer.boot().findModule("jdk.incubator.vector");

    private enum Policy {
        NEVER,
        WHEN_HOT,
        AT_ONCE
    }

    private final Policy policy;
    private final int vectorBits;
    private final Map<List<Node>, Step> shared = new LinkedHashMap<>(16, 0.75f, true) {
        @Override
        protected boolean removeEldestEntry(Map.Entry<List<Node>, Step> eldest) {
            return size() > CAPACITY;
        }
    };
    private final List<Kernel> hot = new ArrayList<>();

    private Kernels(Policy policy, int vectorBits) {
        this.policy = policy;
        this.vectorBits = vectorBits;
    }

    /** Returns the process's kernels, which are fused in the background as they become hot. */
    public static Kernels adaptive() {
        return Adaptive.KERNELS;
    }

    /** Returns kernels that are fused from their first run, on vectors of 128, 256 or 512 bits. For tests. */
    public static Kernels fused(int vectorBits) {
        Kernels.class.getModule().addReads(VECTOR_API.orElseThrow());
        return new Kernels(Policy.AT_ONCE, vectorBits);
    }

    synchronized Step of(List<Node> nodes) {
        return shared.computeIfAbsent(nodes, _ -> switch (policy) {
            case NEVER -> new ThreadedCode(nodes);
            case WHEN_HOT -> nodes.isEmpty() ? new ThreadedCode(nodes) : new Kernel(nodes, this);
            case AT_ONCE -> FusedCode.compile(nodes, vectorBits);
        });
    }

    synchronized void becameHot(Kernel kernel) {
        if (!hot.contains(kernel)) {
            hot.add(kernel);
        }
    }

    /**
     * Starts to fuse the kernels that have become hot. A renderer calls this before each frame, so that a program that
     * draws one picture and exits never pays for it.
     */
    public synchronized void fuseHotKernels() {
        if (!hot.isEmpty()) {
            hot.sort(Comparator.comparingInt(kernel -> -kernel.nodes.size())); // the longest gain most
            hot.forEach(kernel -> WarmUp.fuse(kernel, Adaptive.COMPILER));
            hot.clear();
        }
    }

    private static final class Adaptive {
        static final Kernels KERNELS = create();

        /** One thread, which ends when it has nothing to do. */
        static final Executor COMPILER = new ThreadPoolExecutor(
                0,
                1,
                1,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                Thread.ofPlatform().name("w3cs-fuse").daemon().factory());

        private static Kernels create() {
            if (VECTOR_API.isEmpty()) {
                System.getLogger(Kernels.class.getName())
                        .log(
                                Level.WARNING,
                                "The software renderer is slower without --add-modules=jdk.incubator.vector");
                return THREADED;
            }
            Kernels.class.getModule().addReads(VECTOR_API.get());
            return new Kernels(Policy.WHEN_HOT, 0);
        }
    }
}
