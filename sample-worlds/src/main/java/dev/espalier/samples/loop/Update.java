package dev.espalier.samples.loop;

/** The message that starts each frame. Frames are of one length, so the samples count time in ticks. */
public record Update(long tick) {}
