package io.github.w3cs.wire;

/** The numbered rules of the specification, which has their full text. Errors and conformance tests name them. */
public enum Rule {
    /** A file is envelopes, each behind its length, and holds at least a HELLO. */
    FILE_FRAMING("1.1"),
    /** A stream does not end inside an envelope or a reliable message. */
    TRUNCATED("1.2"),
    /** A stored stream has every frame that was sent. */
    FRAME_GAP("1.3"),

    /** An envelope starts with the magic. */
    ENVELOPE_MAGIC("2.1"),
    /** The version is known, and the same throughout a session. */
    ENVELOPE_VERSION("2.2"),
    /** The message kind is known. */
    ENVELOPE_KIND("2.3"),
    /** Unknown flags are clear, and LAST is on the last fragment alone. */
    ENVELOPE_FLAGS("2.4"),
    /** An envelope is as long as it says. */
    ENVELOPE_LENGTH("2.5"),
    /** The CRC-32 of the payload holds. */
    ENVELOPE_CRC("2.6"),
    /** The fragment index is below the count, and no fragment of the message has sequence 0. */
    ENVELOPE_FRAGMENT("2.7"),
    /** Only frames have a frame number. */
    ENVELOPE_FRAME_NUMBER("2.8"),
    /** All envelopes have the session id of the first. */
    SESSION("2.9"),

    /** Fragments join in any order, and repeats are ignored. */
    REASSEMBLY("3.1"),
    /** Fragments of one message, and fragments with one sequence number, agree. */
    FRAGMENT_CONFLICT("3.2"),
    /** Each space numbers its fragments on its own and may wrap; reliable messages apply in order from the HELLO. */
    SEQUENCE("3.3"),
    /** A frame waits for the reliable messages that it requires, and sees no later ones. */
    RESOURCE_BARRIER("3.4"),
    /** Frames come out in order; one older than a frame already out is dropped. */
    FRAME_ORDER("3.5"),
    /** Frame numbers rise with sequence numbers. */
    FRAME_NUMBER("3.6"),
    /** A frame is applied whole or not at all; a bad reliable message ends the session. */
    ATOMICITY("3.7"),

    /** The compression header is whole, names a known codec, and has zero padding. */
    COMPRESSION_HEADER("4.1"),
    /** The data is one whole stream of its codec that gives exactly the claimed size. */
    COMPRESSION_DATA("4.2"),
    /** A dictionary is a retained frame's payload as raw content; only anchors and dependents have one. */
    DICTIONARY("4.3"),
    /** Recoveries stand alone, anchors rest on the recovery, and dependents on an anchor. */
    RECOVERY_GRAPH("4.4"),

    /** Records fill a payload exactly and have a zero reserved field. */
    RECORD_HEADER("5.1"),
    /** A record is exactly as long as its opcode says. */
    RECORD_SIZE("5.2"),
    /** An unknown opcode is skipped if optional and refused if not. */
    UNKNOWN_OPCODE("5.3"),
    /** An opcode appears only in the kinds of message that it is for. */
    RECORD_PLACE("5.4"),

    /** A blob id is not 0 and names one content. */
    BLOB_ID("6.1"),
    /** The hashes of the reconstructed bytes hold. */
    BLOB_HASH("6.2"),
    /** A delta's base has the size of its result. */
    BLOB_BASE("6.3"),
    /** Masks have no bit past the end, and as many values follow as they have bits. */
    BLOB_MASK("6.4"),
    /** Binary16 deltas touch approximable words only, overlap no raw byte, and are finite. */
    BLOB_FLOAT16("6.5"),
    /** A blob lives as long as the message that defined it says. */
    BLOB_LIFETIME("6.6"),

    /** A buffer has a non-zero id, a known kind and, for indices, a known format. */
    BUFFER_CREATE("7.1"),
    /** A buffer update lies within a live buffer. */
    BUFFER_UPDATE("7.2"),
    /** A texture has a non-zero id, a known format, a size and a possible number of levels. */
    TEXTURE_CREATE("7.3"),
    /** A texture update lies within a level of a live texture, in its format, with the right pitch and size. */
    TEXTURE_UPDATE("7.4"),
    /** Destroying or creating again replaces a resource; old versions last for a window. */
    RESOURCE_LIFETIME("7.5"),
    /** A cursor is A8R8G8B8 without padding, and at most 256 pixels a side. */
    CURSOR("7.6"),
    /** A cube or volume has a possible shape, and each of its levels is its images stacked. */
    ANY_TEXTURE("7.7"),

    /** A frame starts with FRAME_STATE version 1, which unsets all state wherever it appears. */
    FRAME_STATE("8.1"),
    /** A setter names a slot that exists, and its value is kept bit for bit. */
    STATE_SLOT("8.2"),
    /** The compact world transform widens each binary16 exactly. */
    COMPACT_TRANSFORM("8.3"),
    /** A binding names a live texture, at a generation that has been delivered. */
    TEXTURE_BINDING("8.4"),
    /** A draw has a known primitive type, a valid vertex format and stride, and the buffers that it needs. */
    DRAW_SETUP("8.5"),
    /** A draw's slices have exactly the sizes that it implies. */
    DRAW_SLICE("8.6"),
    /** Every index names a vertex of the slice. */
    DRAW_INDEX_RANGE("8.7"),
    /** CLEAR fills the viewport, cut by an enabled scissor. */
    CLEAR("8.8"),
    /** A clear with rectangles has from 1 to 128, and fills them within what CLEAR would. */
    CLEAR_RECTANGLES("8.9"),
    /** A shader is the bytes of a visible blob, kept as they are. */
    SHADER_BINDING("8.10"),
    /** A vertex declaration is a list of valid elements, and takes the place of the FVF. */
    VERTEX_DECLARATION("8.11"),
    /** A surface is a description, which starts each frame afresh; so no frame depends on another's pixels. */
    SURFACE_LIFETIME("8.12"),
    /** A copy names two images, a rectangle inside each, and a filter that suits them. */
    SURFACE_COPY("8.13"),
    /** A load fills a surface from the texture of stage 0, which has its shape. */
    SURFACE_LOAD("8.14"),
    /** A query has a known kind, and keeps its place among the commands. */
    QUERY("8.15"),
    /** The targets and sampled surfaces of each command go together, and a frame's queries pair up. */
    FRAME_CONSISTENCY("8.16"),
    /** A sampler state says how depth is read. */
    DEPTH_SAMPLING("8.17"),
    /** A render state makes a draw the instances of the next, or their mesh. */
    INSTANCING("8.18"),

    /** A bundle holds DEFINE_BLOB records only. */
    BUNDLE_CONTENT("9.1"),
    /** A bundle's SHA-256 holds. */
    BUNDLE_DIGEST("9.2"),
    /** A reference stands for a held bundle of that digest and size; later messages wait for it. */
    BUNDLE_REFERENCE("9.3"),

    /** HELLO is a JSON object whose known keys are well-formed. */
    HELLO("10.1"),
    /** A sender uses a capability only if its peer lists it; a decoder refuses a HELLO that lists one it lacks. */
    CAPABILITY("10.2"),
    /** ACK, REPAIR and ERROR are well-formed. */
    CONTROL("10.3"),

    /** See {@link Limit#FRAGMENT_BYTES}. */
    LIMIT_FRAGMENT("11.1"),
    /** See {@link Limit#FRAME_BYTES} and {@link Limit#RESOURCE_BYTES}. */
    LIMIT_MESSAGE("11.2"),
    /** See {@link Limit#PENDING_MESSAGES} and {@link Limit#PENDING_BYTES}. */
    LIMIT_PENDING("11.3"),
    /** See {@link Limit#RECORDS}. */
    LIMIT_RECORDS("11.4"),
    /** See {@link Limit#DRAWS}. */
    LIMIT_DRAWS("11.5"),
    /** See {@link Limit#BUFFER_BYTES}. */
    LIMIT_BUFFER("11.6"),
    /** See {@link Limit#TEXTURE_SIZE}. */
    LIMIT_TEXTURE_SIZE("11.7"),
    /** See {@link Limit#STORAGE_BYTES} and {@link Limit#RESOURCES}. */
    LIMIT_STORAGE("11.8"),
    /** See {@link Limit#BLOB_BYTES}. */
    LIMIT_BLOBS("11.9"),
    /** See {@link Limit#SURFACES} and {@link Limit#SURFACE_BYTES}. */
    LIMIT_SURFACES("11.10"),

    /** An encoder keeps frames within the tolerance of its version, or exact when asked. */
    ENCODER_FIDELITY("12.1"),
    /** Whatever disposable frames are lost, each frame whose anchor arrives decodes. */
    ENCODER_LOSS("12.2"),
    /** An encoder keeps within the limits and capabilities of its peer. */
    ENCODER_LIMITS("12.3"),

    /** Version 2 has the wire form, and its definition units wait for the first frame that sees them. */
    UNIT_PLACE("13.1"),
    /** A unit's header is whole, its serial rises, and its base is a frame. */
    UNIT_HEADER("13.2"),
    /** A frame that rests on a unit which the decoder lacks is dropped. */
    UNIT_MISSING("13.3"),
    /** The CRC-32 of what a unit defines holds. */
    UNIT_CHECK("13.4"),
    /** The encoder evicts so that the history fits {@link Limit#HISTORY_BYTES}. */
    HISTORY_BUDGET("13.5"),
    /** What one unit decodes to fits {@link Limit#BLOB_BYTES}. */
    LIMIT_UNIT("13.6"),

    /** A coded stream ends exactly where its content does. */
    CODED_STREAM("14.1"),
    /** Each coded value is within its bounds, and refers to something that exists. */
    CODED_VALUE("14.2"),

    /** Each command has a known call, and each draw's parts fit together. */
    COMMAND_CALL("15.1"),
    /** Indices may be copies of runs of earlier ones, once their unit has said so. */
    INDEX_COPIES("15.2"),

    /** Filtered spans of texels are in order, within the payload, and suit their filters. */
    TEXEL_FILTER("16.1"),
    /** A texture delta names the exact generation that it changes, and the CRC-32 of its result holds. */
    TEXTURE_DELTA("16.2"),
    /** A derived texture has a base, and a whole, valid patch for each of its levels. */
    DERIVED_TEXTURE("16.3"),
    /** The textures that a frame derives have rising ids, and are kept until a later frame lets them go. */
    FRAME_TEXTURES("16.4"),

    /** A version 2 frame rests only on reliable units, acknowledged frames and its anchor. */
    ENCODER_HISTORY("17.1");

    private final String number;

    Rule(String number) {
        this.number = number;
    }

    /** {@return the number in the specification, such as {@code 2.6}} */
    public String number() {
        return number;
    }
}
