package dev.espalier.ecs.internal.bridge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import org.junit.jupiter.api.Test;

class RehearsalTest {
    @Test
    void theDrillsQueriesAreStillAccepted() {
        assertThat(ScanDrill.run(1)).isEqualTo(20);
    }

    @Test
    void everyRehearsedCallIsStillAccepted() {
        assertThatCode(Rehearsal::run).doesNotThrowAnyException();
    }
}
