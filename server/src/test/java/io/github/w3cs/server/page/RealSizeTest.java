package io.github.w3cs.server.page;

import com.microsoft.playwright.BrowserContext;
import io.github.w3cs.codec.EncoderOptions;
import io.github.w3cs.d3d.PrimitiveType;
import io.github.w3cs.fixtures.wild.LargeScene;
import io.github.w3cs.frame.Blob;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.server.ServerOptions;
import io.github.w3cs.server.rig.Chromium;
import io.github.w3cs.server.rig.Tab;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Limits;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A browser is served frames as large as those of real games. */
@ExtendWith(Chromium.Shared.class)
class RealSizeTest {
    /** Half a gigabyte takes minutes to reach a software GPU on a busy machine. */
    private static final int PATIENCE_MILLIS = 600_000;

    @ParameterizedTest
    @EnumSource
    void bothExecutorsShowThemWithNoOption(LargeScene scene, Chromium chromium) throws Exception {
        try (Broadcast broadcast = new Broadcast(ServerOptions.defaults().webRtc(false))) {
            var expected = broadcast.show(scene.frames(1).getFirst());
            for (String executor : List.of("webgl2", "webgpu")) {
                try (BrowserContext visitor = chromium.newVisitor()) {
                    Tab tab = new Tab(visitor, broadcast.server.viewUrl() + "?executor=" + executor);
                    tab.page.setDefaultTimeout(PATIENCE_MILLIS);
                    tab.awaitStatus("Live");
                    tab.page.waitForSelector("body[data-executor='" + executor + "']");
                    tab.assertShows(expected);
                }
            }
        }
    }

    @Test
    void theViewerFollowsAServerThatRaisesALimit(Chromium chromium) throws Exception {
        int draws = Limit.DRAWS.defaultValue() + 1;
        EncoderOptions raised = EncoderOptions.defaults().withLimits(Limits.DEFAULT.with(Limit.DRAWS, draws));
        Frame small = LargeScene.MANY_DRAWS.frames(1).getFirst();
        Draw first = small.draws().getFirst();
        List<Command> commands = new ArrayList<>(small.commands());
        Draw empty = new Draw(first.state(), PrimitiveType.TRIANGLELIST, first.layout(), Blob.EMPTY);
        commands.addAll(Collections.nCopies(draws - small.draws().size(), empty));
        try (Broadcast broadcast =
                        new Broadcast(ServerOptions.defaults().webRtc(false).encoding(raised));
                BrowserContext visitor = chromium.newVisitor()) {
            Tab tab = new Tab(visitor, broadcast.server.viewUrl() + "?executor=webgl2");
            tab.assertShows(broadcast.show(small.withCommands(commands)));
        }
    }
}
