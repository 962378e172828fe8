package io.github.w3cs.render;

import io.github.w3cs.frame.Query;

/**
 * What a renderer reports on a query.
 *
 * @param query the {@code END} or {@code EVENT} that has completed
 * @param samples the samples that draws since the {@code BEGIN} got past every test and discard; 0 for an event
 */
public record QueryResult(Query query, long samples) {}
