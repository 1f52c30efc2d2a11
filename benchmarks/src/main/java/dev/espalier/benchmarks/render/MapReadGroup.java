package dev.espalier.benchmarks.render;

import dev.espalier.benchmarks.harness.BenchmarkGroup;
import dev.espalier.benchmarks.harness.BenchmarkProbe;
import dev.espalier.benchmarks.harness.BenchmarkRow;
import dev.espalier.benchmarks.harness.BenchmarkTarget;
import dev.espalier.benchmarks.harness.JmhSettings;
import java.time.Duration;
import java.util.List;

/** The rows of the {@code maps} table. Their size is the number of cells in each of the map's four layers. */
public final class MapReadGroup implements BenchmarkGroup {
    static final List<String> ENCODINGS = List.of("CSV", "zlib");
    static final String OURS = "Espalier";
    static final String PEER = "TmxMapLoader";

    static String task(String who, String encoding) {
        return who + " " + encoding;
    }

    @Override
    public String name() {
        return "maps";
    }

    @Override
    public JmhSettings effort(boolean quick, int size) {
        return new JmhSettings(1, Duration.ZERO, 1, Duration.ZERO, List.of());
    }

    @Override
    public List<BenchmarkRow> rows() {
        return ENCODINGS.stream()
                .map(encoding -> new BenchmarkRow(
                        "read " + encoding,
                        "ms",
                        List.of(500 * 500),
                        new BenchmarkProbe.Staged(OURS, task(OURS, encoding), MapReadTrial.class),
                        List.of(new BenchmarkProbe.Staged(PEER, task(PEER, encoding), MapReadTrial.class)),
                        size -> new BenchmarkTarget.Speedup(2)))
                .toList();
    }
}
