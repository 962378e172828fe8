package io.github.w3cs.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.grack.nanojson.JsonObject;
import com.grack.nanojson.JsonParser;
import com.grack.nanojson.JsonParserException;
import io.github.w3cs.server.input.InputLog;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class ControlsTest {
    private static final String W_DOWN = "{'type':'key','code':'KeyW','down':true}";
    private static final String W_UP = "{'type':'key','code':'KeyW','down':false}";

    private final List<String> game = new ArrayList<>();
    private long now;
    private final Controls controls = new Controls(new InputLog(game), _ -> {}, () -> now);
    private final Visitor first = new Visitor(1, true);
    private final Visitor second = new Visitor(2, true);

    @Test
    void aKeyIsDownWhileAnyPlayerHoldsIt() throws Exception {
        first.sends(W_DOWN);
        second.sends(W_DOWN, W_UP, W_UP, "{'type':'release'}");
        second.gate.leave();
        assertThat(game).containsExactly("key KeyW true");
        first.sends(W_UP);
        assertThat(game).containsExactly("key KeyW true", "key KeyW false");
    }

    @Test
    void silenceLetsGoAndThePageCanSayWhatIsStillHeld() throws Exception {
        first.sends(W_DOWN);
        pass(2500);
        first.gate.heard();
        pass(2500);
        assertThat(game).containsExactly("key KeyW true");
        pass(1000);
        assertThat(game).endsWith("key KeyW false");
        game.clear();
        first.sends("{'type':'held','held':['KeyW',2,7,null,'no key']}");
        assertThat(game).containsExactlyInAnyOrder("key KeyW true", "button 2 true");
    }

    @Test
    void textIsTypedWithoutTheCtrlThatPastedItAndBeforeLaterKeys() throws Exception {
        first.sends(
                "{'type':'key','code':'ControlLeft','down':true}", "{'type':'text','text':'a\\u001b😀\\r\\n'}", W_DOWN);
        pass(100);
        assertThat(game)
                .containsExactly(
                        "key ControlLeft true",
                        "key ControlLeft false",
                        "type a",
                        "type 😀",
                        "key Enter true",
                        "key Enter false",
                        "key KeyW true");
    }

    @Test
    void aGamepadPressesKeysAndMovesThePointer() throws Exception {
        first.sends(W_DOWN, "{'type':'gamepad','pad':0,'buttons':[1],'axes':[0,-1,9,0.1]}", W_UP);
        pass(10);
        assertThat(game).containsExactly("key KeyW true", "key Space true", "motion 12 0");
        game.clear();
        first.gate.leave();
        pass(10);
        assertThat(game).containsExactlyInAnyOrder("key KeyW false", "key Space false");
    }

    @Test
    void everyViewerLearnsWhoHasControl() throws Exception {
        Visitor watcher = new Visitor(3, false);
        second.sends("{'type':'wheel','sideways':-2}");
        watcher.sends(W_DOWN);
        pass(10);
        assertThat(game).containsExactly("sideways -2");
        assertThat(watcher.told)
                .isEqualTo(Map.of("you", 3, "players", List.of(1, 2), "active", 2, "capture", false, "fault", ""));
        second.gate.leave();
        pass(500);
        assertThat(first.told)
                .isEqualTo(Map.of("you", 1, "players", List.of(1), "active", 0, "capture", false, "fault", ""));
    }

    private void pass(int millis) {
        for (int passed = 0; passed < millis; passed += 10) {
            now += TimeUnit.MILLISECONDS.toNanos(10);
            controls.tick();
        }
    }

    private final class Visitor {
        final InputGate gate;
        Map<String, ?> told;
        private int sequence;

        Visitor(int number, boolean mayPlay) {
            gate = controls.join(number, mayPlay, (_, fields) -> told = fields);
        }

        void sends(String... events) throws JsonParserException {
            for (String text : events) {
                JsonObject event = JsonParser.object().from(text.replace('\'', '"'));
                event.put("seq", ++sequence);
                gate.accept(event);
            }
        }
    }
}
