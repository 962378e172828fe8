package io.github.w3cs.wire;

import io.github.w3cs.d3d.ValueType;

/**
 * A fixed field of a record.
 *
 * @param name its name in the specification
 * @param type how each element is read
 * @param bytes the size of an element, little-endian
 * @param count the number of elements
 */
public record RecordField(String name, ValueType type, int bytes, int count) {}
