package dev.espalier.ecs.internal.bridge;

import static org.assertj.core.api.Assertions.assertThatCode;

import org.junit.jupiter.api.Test;

class RehearsalTest {
    @Test
    void everyRehearsedCallIsStillAccepted() {
        assertThatCode(Rehearsal::run).doesNotThrowAnyException();
    }
}
