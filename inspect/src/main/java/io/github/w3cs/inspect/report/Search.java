package io.github.w3cs.inspect.report;

import io.github.w3cs.d3d.D3dValue;
import io.github.w3cs.d3d.DeviceState;
import io.github.w3cs.d3d.RenderState;
import io.github.w3cs.d3d.SamplerState;
import io.github.w3cs.d3d.StageState;
import io.github.w3cs.frame.Command;
import io.github.w3cs.frame.Draw;
import io.github.w3cs.frame.Frame;
import io.github.w3cs.frame.StateKind;
import io.github.w3cs.frame.StateTable;
import io.github.w3cs.inspect.describe.Commands;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringTokenizer;
import java.util.stream.IntStream;

/** Finds the commands that match every word of a query, in their summaries or in the states that they have changed. */
public final class Search {
    private static final int MOST_WORDS = Integer.SIZE - 1;
    private static final List<StateKind> KINDS = List.of(StateKind.RENDER, StateKind.STAGE, StateKind.SAMPLER);

    private final List<String> words = new ArrayList<>();

    /** The words that a kind, slot and value match, as bits. Thousands of draws share a few dozen of those. */
    private final Map<Long, Integer> settings = new HashMap<>();

    /** Takes words with spaces between them. "texture 12" is one word, and a number matches only a whole number. */
    public Search(String query) {
        for (var tokens = new StringTokenizer(joined(query)); tokens.hasMoreTokens() && words.size() < MOST_WORDS; ) {
            words.add(tokens.nextToken());
        }
    }

    /** {@return the numbers of the commands that match, from 1} */
    public int[] in(Frame frame) {
        return IntStream.rangeClosed(1, frame.commands().size())
                .filter(number -> matched(number, frame.commands().get(number - 1)) == (1 << words.size()) - 1)
                .toArray();
    }

    private int matched(int number, Command command) {
        int matched = matched(number + " " + Commands.kind(command) + " " + Commands.summary(command));
        if (command instanceof Draw draw) {
            for (int i = 0; i < KINDS.size(); i++) {
                StateTable table = draw.state().table(KINDS.get(i));
                for (int entry = 0; entry < table.size(); entry++) {
                    int slot = table.slot(entry);
                    int value = table.word(entry, 0);
                    long key = ((long) slot * KINDS.size() + i) << Integer.SIZE | Integer.toUnsignedLong(value);
                    matched |= settings.computeIfAbsent(key, _ -> matched(setting(table.kind(), slot, value)));
                }
            }
        }
        return matched;
    }

    private static String setting(StateKind kind, int slot, int value) {
        DeviceState[] all = kind == StateKind.RENDER
                ? RenderState.values()
                : kind == StateKind.STAGE ? StageState.values() : SamplerState.values();
        DeviceState state = D3dValue.find(all, kind.id(slot));
        return state == null || state.defaultValue(kind.unit(slot)) == value
                ? ""
                : state.d3dName() + "=" + state.type().format(value);
    }

    private int matched(String text) {
        String plain = joined(text);
        int matched = 0;
        for (int i = 0; i < words.size(); i++) {
            matched |= has(plain, words.get(i)) ? 1 << i : 0;
        }
        return matched;
    }

    private static boolean has(String text, String word) {
        for (int at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
            if (!splitsNumber(text, at) && !splitsNumber(text, at + word.length())) {
                return true;
            }
        }
        return false;
    }

    private static boolean splitsNumber(String text, int at) {
        return at > 0
                && at < text.length()
                && Character.isDigit(text.charAt(at - 1))
                && Character.isDigit(text.charAt(at));
    }

    private static String joined(String text) {
        return text.toLowerCase(Locale.ROOT).replace("texture ", "texture").replace("surface ", "surface");
    }
}
