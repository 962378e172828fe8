package io.github.w3cs.render.syntax;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Checks operands, declarations and the limits of a profile. It leaves out the rules that only describe the wiring of
 * old hardware, such as read ports and which swizzles exist, since such a shader still has one clear meaning.
 */
final class Validator {
    private static final Set<Bank> READABLE =
            EnumSet.of(Bank.TEMP, Bank.INPUT, Bank.FLOAT, Bank.TEXTURE, Bank.RASTER_IN, Bank.LOOP, Bank.PREDICATE);
    private static final Set<Bank> WRITABLE = EnumSet.of(
            Bank.TEMP,
            Bank.RASTER_OUT,
            Bank.COLOR_OUT,
            Bank.TEXCOORD_OUT,
            Bank.OUTPUT,
            Bank.TARGET_OUT,
            Bank.DEPTH_OUT);
    private static final Set<Bank> DECLARABLE =
            EnumSet.of(Bank.INPUT, Bank.TEXTURE, Bank.RASTER_IN, Bank.OUTPUT, Bank.SAMPLER);

    private final Profile profile;
    private final Map<Register, Integer> declaredMasks = new HashMap<>();
    private int arithmetic;
    private int texture;
    private int matrixRows;
    private boolean secondPhase;

    Validator(Profile profile) {
        this.profile = profile;
    }

    void check(List<Statement> statements) {
        Statement before = null;
        for (Statement statement : statements) {
            if (statement.op() == Op.DCL) {
                declare(statement);
            }
            if (statement.target() != null) {
                checkTarget(statement, statement.destination());
            }
            for (int i = 0; i < statement.sources().size(); i++) {
                checkSource(statement, i);
            }
            checkPredicate(statement);
            checkPairing(before, statement);
            count(statement);
            before = statement;
        }
        if (before != null && matrixRows > 0) {
            throw before.fault("leaves its matrix unfinished");
        }
    }

    private void declare(Statement dcl) {
        Register register = dcl.destination().register();
        if (register.bank() == Bank.SAMPLER
                ? dcl.shapeNumber() >= Statement.FIRST_SHAPE + Statement.SHAPE_NAMES.size()
                : dcl.usageNumber() >= Statement.USAGES.size()) {
            throw dcl.fault("gives " + register + " a usage or texture type that does not exist");
        }
        int before = declaredMasks.getOrDefault(register, 0);
        if ((before & dcl.destination().mask()) != 0) {
            throw dcl.fault("declares " + register + " twice");
        }
        declaredMasks.put(register, before | dcl.destination().mask());
    }

    private void checkTarget(Statement statement, Destination target) {
        Bank bank = target.register().bank();
        boolean stageRegister = bank == (profile.level() < Profile.PS_1_4.level() ? Bank.TEXTURE : Bank.TEMP);
        boolean fits = switch (statement.op()) {
            case DCL -> DECLARABLE.contains(bank);
            case DEF -> bank == Bank.FLOAT;
            case DEFI -> bank == Bank.INTEGER;
            case DEFB -> bank == Bank.BOOLEAN;
            case MOVA -> bank == Bank.ADDRESS;
            case SETP -> bank == Bank.PREDICATE;
            case TEXKILL -> bank == Bank.TEXTURE || stageRegister || (bank == Bank.INPUT && profile.major() > 1);
            default -> {
                if (profile.isLegacyPixel()) {
                    yield stageRegister || (bank == Bank.TEMP && statement.op().kind() != Op.Kind.TEXTURE);
                }
                yield WRITABLE.contains(bank) || (bank == Bank.ADDRESS && statement.op() == Op.MOV);
            }
        };
        checkRegister(statement, target.register(), target.index());
        if (!fits) {
            throw statement.fault("cannot have " + target.register() + " as its destination");
        } else if (target.index() != null && (bank != Bank.OUTPUT || statement.op() == Op.DCL)) {
            throw statement.fault("cannot index its destination " + target.register());
        } else if (target.mask() == 0 && statement.op().constants() == 0) {
            throw statement.fault("writes no component");
        } else if (target.shift() != 0 && !profile.isLegacyPixel()) {
            throw statement.fault("cannot scale its result in " + profile);
        }
    }

    private void checkSource(Statement statement, int position) {
        Source source = statement.source(position);
        Bank bank = source.register().bank();
        char role = statement.op().sources().charAt(position);
        boolean fits = switch (role) {
            case 's' -> bank == Bank.SAMPLER;
            case 't' -> bank == Bank.TEXTURE;
            case 'b' -> bank == Bank.BOOLEAN || bank == Bank.PREDICATE;
            case 'p' -> bank == Bank.PREDICATE;
            case 'i' -> bank == Bank.INTEGER;
            case 'a' -> bank == Bank.LOOP;
            case 'l' -> bank == Bank.LABEL;
            default -> READABLE.contains(bank);
        };
        checkRegister(statement, source.register(), source.index());
        if (role == 'm') {
            checkRegister(statement, source.register().plus(statement.op().rows() - 1), source.index());
        }
        boolean logical = bank == Bank.BOOLEAN || bank == Bank.PREDICATE;
        if (!fits) {
            throw statement.fault("cannot have " + source.register() + " as source " + position);
        } else if (!source.modifier().isIn(profile)
                || (source.modifier() != Source.Modifier.NONE
                        && logical != (source.modifier() == Source.Modifier.NOT))) {
            throw statement.fault("cannot modify " + source.register() + " by " + source.modifier() + " in " + profile);
        } else if (source.index() != null && bank != Bank.FLOAT && (bank != Bank.INPUT || profile.major() < 3)) {
            throw statement.fault("cannot index " + source.register() + " in " + profile);
        } else if (role == 't'
                && source.register().number()
                        >= statement.destination().register().number()) {
            throw statement.fault("must read a stage before its own");
        }
    }

    private void checkRegister(Statement statement, Register register, @Nullable Source index) {
        if (register.number() >= profile.registers(register.bank())) {
            throw statement.fault("names " + register + ", which " + profile + " does not have");
        }
        if (index != null) {
            Bank bank = index.register().bank();
            if ((bank != Bank.ADDRESS && bank != Bank.LOOP) || index.modifier() != Source.Modifier.NONE) {
                throw statement.fault("must index by a0 or aL, without a modifier");
            }
            checkRegister(statement, index.register(), null);
        } else if (profile.major() > 1
                && DECLARABLE.contains(register.bank())
                && !declaredMasks.containsKey(register)) {
            throw statement.fault("uses " + register + ", which is not declared");
        }
    }

    private static boolean computes(Statement statement) {
        return statement.op().kind() == Op.Kind.ARITHMETIC || statement.op().kind() == Op.Kind.TEXTURE;
    }

    private void checkPredicate(Statement statement) {
        Source predicate = statement.predicate();
        if (predicate == null) {
            return;
        }
        checkRegister(statement, predicate.register(), predicate.index());
        boolean plain = predicate.modifier() == Source.Modifier.NONE || predicate.modifier() == Source.Modifier.NOT;
        if (predicate.register().bank() != Bank.PREDICATE || predicate.index() != null || !plain) {
            throw statement.fault("can be predicated only by p0 or !p0");
        } else if (!computes(statement)) {
            throw statement.fault("cannot be predicated");
        }
    }

    private void checkPairing(@Nullable Statement before, Statement statement) {
        Op op = statement.op();
        if (statement.coissued()
                && (!profile.isLegacyPixel()
                        || op.kind() != Op.Kind.ARITHMETIC
                        || before == null
                        || before.coissued()
                        || before.op().kind() != Op.Kind.ARITHMETIC)) {
            throw statement.fault("cannot be co-issued here");
        }
        // The rows of a texture matrix are successive instructions on successive stages.
        boolean pads = op == Op.TEXM3X2PAD || op == Op.TEXM3X3PAD;
        boolean continues = before != null
                && op.name().startsWith("TEXM")
                && before.op().rows() == op.rows()
                && before.destination()
                        .register()
                        .plus(1)
                        .equals(statement.destination().register());
        boolean lastRow = op.name().startsWith("TEXM") && matrixRows == op.rows() - 1;
        if ((matrixRows > 0 && !continues) || (op.name().startsWith("TEXM") && pads == lastRow)) {
            throw statement.fault("is out of place among the rows of a texture matrix");
        }
        matrixRows = pads ? matrixRows + 1 : 0;
    }

    /** Counts a macro such as {@code m4x4} as one instruction, which never refuses what a device would take. */
    private void count(Statement statement) {
        if (statement.op() == Op.PHASE) {
            if (secondPhase) {
                throw statement.fault("may come only once");
            }
            secondPhase = true;
            arithmetic = 0;
            texture = 0;
        } else if (statement.op().kind() == Op.Kind.TEXTURE) {
            requireAtMost(statement, ++texture, profile.textureInstructions, "texture");
        } else if (statement.op().kind() == Op.Kind.ARITHMETIC && !statement.coissued()) {
            requireAtMost(statement, ++arithmetic, profile.arithmeticInstructions, "arithmetic");
        }
    }

    private void requireAtMost(Statement statement, int count, int limit, String kind) {
        if (count > limit) {
            throw statement.fault("passes the " + limit + " " + kind + " instructions of " + profile);
        }
    }
}
