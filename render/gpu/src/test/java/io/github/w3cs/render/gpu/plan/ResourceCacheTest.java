package io.github.w3cs.render.gpu.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class ResourceCacheTest {
    private final List<Integer> made = new ArrayList<>();
    private final List<Integer> freed = new ArrayList<>();
    private final ResourceCache<Integer> cache = new ResourceCache<>(25, 100, this::make, freed::add);

    @Test
    void freesTheLeastRecentlyUsedUntilItIsWithinItsBudget() {
        frame(1);
        frame(2);
        frame(1);
        frame(3);
        assertThat(made).containsExactly(1, 2, 3);
        assertThat(freed).containsExactly(2);
    }

    @Test
    void keepsAllThatTheLatestFrameUsed() {
        frame(1, 2, 3, 4);
        assertThat(freed).isEmpty();
        frame(3, 4);
        assertThat(freed).containsExactlyInAnyOrder(1, 2);
    }

    @Test
    void freesWhatIsIdleAndMakesItAgainForAnOldEntry() {
        ResourceCache.Entry<Integer> entry = cache.get(1);
        for (int i = 0; i < 200; i++) {
            frame(2);
        }
        assertThat(freed).containsExactly(1);
        assertThat(entry.renewed()).isNotSameAs(entry);
        assertThat(made).containsExactly(1, 2, 1);
    }

    private void frame(int... keys) {
        Arrays.stream(keys).forEach(cache::get);
        cache.endFrame();
    }

    private ResourceCache.Resource make(int key) {
        made.add(key);
        return new ResourceCache.Resource(key, 10);
    }
}
