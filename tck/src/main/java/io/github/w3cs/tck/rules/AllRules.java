package io.github.w3cs.tck.rules;

import io.github.w3cs.tck.harness.Check;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Property;

/** Every property of a codec. */
public interface AllRules
        extends FileRules,
                EnvelopeRules,
                ReassemblyRules,
                OrderRules,
                CompressionRules,
                RecordRules,
                BlobRules,
                Float16Rules,
                ResourceRules,
                StateRules,
                DrawRules,
                ShaderRules,
                SurfaceRules,
                MarkRules,
                BundleRules,
                HelloRules,
                ControlRules,
                LimitRules,
                EncoderRules,
                FidelityRules,
                UnitRules,
                CodingRules,
                TextureCodingRules,
                DerivedTextureRules,
                HistoryEncoderRules,
                JavaRules {
    /** The properties in the order of their rules. */
    static List<Check> checks() {
        return Stream.of(AllRules.class.getMethods())
                .filter(method -> method.isAnnotationPresent(Property.class))
                .map(Check::of)
                .sorted(Comparator.comparing(Check::rule).thenComparing(Check::name))
                .toList();
    }
}
