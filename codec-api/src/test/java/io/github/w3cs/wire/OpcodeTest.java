package io.github.w3cs.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.StateKind;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Nothing in the model lacks its row, and no row leaves out what encoders derive from it. */
class OpcodeTest {
    @Test
    void everyCallHasARow() {
        assertThat(Stream.of(Command.class.getPermittedSubclasses())
                        .filter(type -> type != Draw.class)
                        .filter(type -> Stream.of(Opcode.values()).noneMatch(opcode -> opcode.callType() == type)))
                .as("commands that need a row in Opcode with calls(type, rule)")
                .isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void everyKindOfStateHasARow(StateKind kind) {
        assertThat(Opcode.setterOf(kind).capability() == null)
                .as("only the basic kinds may lack needs(capability) in their setter's row")
                .isEqualTo(StateKind.BASIC.contains(kind));
    }

    @Test
    void noTwoRowsShareANumber() {
        assertThat(Stream.of(Opcode.values()).map(Opcode::id)).doesNotHaveDuplicates();
    }

    @Test
    void aRowMustSayWhichFramesNeedItsCapability() {
        OpcodeRow silent = OpcodeRow.inFrame().numbers("id").needs(Capability.SHADERS);
        assertThatIllegalStateException()
                .isThrownBy(() -> silent.checkThatItsUseIsKnown("SILENT"))
                .withMessageContainingAll("SILENT", "needs(capability, command -> ...)");
    }
}
