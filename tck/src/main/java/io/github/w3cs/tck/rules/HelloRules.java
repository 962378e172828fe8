package io.github.w3cs.tck.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.w3cs.codec.Control;
import io.github.w3cs.codec.DropReason;
import io.github.w3cs.fixtures.vectors.Outcome;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.StateKind;
import io.github.w3cs.tck.harness.Suite;
import io.github.w3cs.tck.streams.Bytes;
import io.github.w3cs.tck.streams.Dice;
import io.github.w3cs.tck.streams.Meshes;
import io.github.w3cs.tck.streams.Parcel;
import io.github.w3cs.tck.streams.Script;
import io.github.w3cs.tck.streams.Sketch;
import io.github.w3cs.wire.Capability;
import io.github.w3cs.wire.Form;
import io.github.w3cs.wire.Limit;
import io.github.w3cs.wire.Limits;
import io.github.w3cs.wire.MessageKind;
import io.github.w3cs.wire.Rule;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Rules 10.1 and 10.2: a sender's HELLO. In the JSON of this file an apostrophe stands for a quotation mark. */
interface HelloRules extends Suite {
    @Property
    default void rule_10_1_helloOfTheOriginalRecorderOpensACapture(@ForAll Dice dice) {
        Script script = new Script(dice, Form.CAPTURE).sized(640, 480);
        Control.Hello said = new Control.Hello("proxy", 1, Form.CAPTURE, 0, 0, Set.of(), Limits.BASELINE);
        script.deliver(hello(script, "{'producer':'proxy','protocol':1}"), new Outcome.Received(said));
        verify(script.shows(script.frame().clear()));
    }

    @Property
    default void rule_10_1_everyKeyIsReadAndUnknownOnesAreIgnored(@ForAll Dice dice) {
        Script script = new Script(dice, Form.WIRE).sized(dice.between(1, Frame.MAX_SIZE), Frame.MAX_SIZE);
        Sketch frame = script.frame().draw(Meshes.unindexed(dice)).draw(Meshes.unindexed(dice));
        int width = ((Outcome.Shown) frame.shown()).frame().width();
        List<String> members = List.of(
                "'protocol' : " + dice.pick(List.of("1", "1.0", "0.1e1")),
                "'producer':'caf\u00e9 \\u00e9\\n\\ud83d\\ude00'",
                "'form':'wire'",
                "'width':" + width,
                "'height':16384",
                "'capabilities':[]",
                "'limits':{'draws':1,'window-bytes':1073741824,'novel':'x'}",
                "'novel':[null,1.5e3,{'protocol':true}]");
        Limits limits = Limits.BASELINE.with(Limit.DRAWS, 1).with(Limit.WINDOW_BYTES, Limits.MAX_VALUE);
        Control.Hello said = new Control.Hello(
                "caf\u00e9 \u00e9\n\ud83d\ude00", 1, Form.WIRE, width, Frame.MAX_SIZE, Set.of(), limits);
        script.deliver(
                hello(script, " {" + String.join(",\r\n\t", dice.shuffled(members)) + "}\n"),
                new Outcome.Received(said));
        verify(script.shows(frame));
    }

    @Property(tries = 2)
    default void rule_10_1_textThatIsNoJsonObjectIsFatal(@ForAll Dice dice) {
        for (String text : List.of(
                "{'protocol':1",
                "",
                "[1]",
                "null",
                "{'protocol':1}x",
                "{'protocol':1}{}",
                "{'protocol':1,}",
                "{protocol:1}",
                "{'protocol':01}",
                "{'protocol':1,'producer':'a\nb'}",
                "\ufeff{'protocol':1}",
                "{'protocol':1}\0",
                "[".repeat(Control.Hello.MAX_BYTES))) {
            refuses(dice, Rule.HELLO, text);
        }
    }

    @Property(tries = 2)
    default void rule_10_1_knownKeyWithABadValueIsFatal(@ForAll Dice dice) {
        for (String protocol : List.of(
                "'protocol':2",
                "'novel':1",
                "'protocol':0",
                "'protocol':'1'",
                "'protocol':1.5",
                "'protocol':4294967297",
                "'protocol':null")) {
            refuses(dice, Rule.HELLO, "{" + protocol + "}");
        }
        for (String member : List.of(
                "'producer':1",
                "'producer':null",
                "'form':'WIRE'",
                "'form':1",
                "'width':1",
                "'height':1",
                "'width':0,'height':0",
                "'width':1,'height':16385",
                "'width':-1,'height':1",
                "'width':1.5,'height':1",
                "'capabilities':'buffer-content'",
                "'capabilities':[1]",
                "'limits':[]",
                "'limits':{'draws':0}",
                "'limits':{'draws':1073741825}",
                "'limits':{'draws':'1'}")) {
            refuses(dice, Rule.HELLO, "{'protocol':1," + member + "}");
        }
    }

    @Property
    default void rule_10_1_malformedUtf8IsFatal(@ForAll Dice dice) {
        Script script = new Script(dice, Form.CAPTURE);
        String bad = dice.pick(List.of("ff", "c080", "eda080", "e282"));
        Bytes text = new Bytes()
                .raw("{\"protocol\":1,\"producer\":\"".getBytes(UTF_8))
                .raw(HexFormat.of().parseHex(bad));
        verify(script.endsWith(
                Rule.HELLO,
                script.sender().send(MessageKind.HELLO, text.u8('"', '}').toArray())));
    }

    @Property(tries = 4)
    default void rule_10_1_helloMayFill4096BytesAndNoMore(@ForAll Dice dice) {
        Script script = new Script(dice, Form.WIRE);
        String full = script.helloText()
                + " ".repeat(Control.Hello.MAX_BYTES - script.helloText().length());
        verify(script.deliver(script.hello(full))
                .shows(script.frame().clear())
                .endsWith(Rule.HELLO, script.hello(full + " ")));
    }

    @Property
    default void rule_10_1_laterHelloResizesInItsTurn(@ForAll Dice dice) {
        Script script = Script.wire(dice);
        Sketch before = script.frame().clear();
        Parcel overtaken = before.seal();
        script.sized(dice.between(2, 99), dice.between(2, 99)).greet().deliver(overtaken, before.shown());
        script.shows(script.frame().clear()).deliver(hello(script, "{'protocol':1,'form':'wire'}"));
        verify(script.shows(script.frame().clear()));
    }

    @Property
    default void rule_10_1_laterHelloOfAnotherFormIsFatal(@ForAll Dice dice) {
        Script script = Script.wire(dice);
        verify(script.endsWith(
                Rule.HELLO, hello(script, dice.flip() ? "{'protocol':1}" : "{'protocol':1,'form':'capture'}")));
    }

    @Property
    default void rule_10_1_firstFramesLargestViewportGivesTheSize(@ForAll Dice dice) {
        Script script = new Script(dice, Form.CAPTURE);
        script.deliver(hello(script, "{'protocol':1}"));
        script.drops(viewport(script.frame(), 0, 0, 9, 9).point(1, Meshes.content(dice)), DropReason.MISSING_BLOB);
        int x = dice.among(3, 0, 20000, -1);
        int width = dice.among(300, 100, -1);
        script.sized(Math.clamp(Integer.toUnsignedLong(x) + Integer.toUnsignedLong(width), 1, Frame.MAX_SIZE), 207);
        Sketch first = viewport(viewport(script.frame(), 900, 900, 10, 10).clear(), x, 7, width, 200)
                .clear();
        viewport(viewport(first, 1, 1, 200, width).clear(), 0, 0, -1, -1);
        verify(script.shows(first)
                .shows(viewport(script.frame(), 0, 0, 5000, 5000).clear()));
    }

    @Property
    default void rule_10_1_hugeAndEmptyViewportsAreClamped(@ForAll Dice dice) {
        int side = dice.among(0, -1);
        Script script =
                new Script(dice, Form.CAPTURE).sized(side == 0 ? 1 : Frame.MAX_SIZE, side == 0 ? 1 : Frame.MAX_SIZE);
        Sketch frame = viewport(script.frame(), 0, 0, -side, -side).clear();
        verify(script.deliver(hello(script, "{'protocol':1}"))
                .shows(viewport(frame, 0, 0, side, side).clear()));
    }

    @Property
    default void rule_10_2_unknownCapabilityOfASenderIsFatal(@ForAll Dice dice) {
        refuses(
                dice,
                Rule.CAPABILITY,
                "{'protocol':1,'capabilities':['" + dice.pick(List.of("telepathy", "", "BUFFER-CONTENT")) + "']}");
    }

    @Property(tries = 4)
    default void rule_10_2_implementedCapabilitiesMayBeListed(@ForAll Dice dice) {
        Script script = new Script(dice, Form.CAPTURE).sized(640, 480);
        String known = Stream.of(Capability.values())
                .map(Capability::key)
                .filter(testee().features()::contains)
                .map(key -> "'" + key + "'")
                .collect(Collectors.joining(","));
        verify(script.deliver(hello(script, "{'protocol':1,'capabilities':[" + known + "]}"))
                .shows(script.frame().clear()));
    }

    private static Sketch viewport(Sketch frame, int x, int y, int width, int height) {
        return frame.set(StateKind.VIEWPORT, 0, new int[] {x, y, width, height, 0, 0});
    }

    private static Parcel hello(Script script, String text) {
        return script.hello(text.replace('\'', '"'));
    }

    private void refuses(Dice dice, Rule rule, String text) {
        Script script = new Script(dice, Form.CAPTURE);
        verify(script.endsWith(rule, hello(script, text)));
    }
}
