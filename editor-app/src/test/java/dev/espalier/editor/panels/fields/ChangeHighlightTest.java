package dev.espalier.editor.panels.fields;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ChangeHighlightTest {
    @Test
    void oneChangeFlashesAndFades() {
        ChangeHighlight glow = new ChangeHighlight();
        assertThat(glow.level(0)).isZero();
        glow.changed(1000);
        assertThat(glow.level(1000)).isEqualTo(1);
        assertThat(glow.level(1400)).isBetween(0.1, 0.9);
        assertThat(glow.level(3000)).isZero();
    }

    @Test
    void aValueThatKeepsChangingSettlesToASteadyMark() {
        ChangeHighlight glow = new ChangeHighlight();
        for (long now = 0; now < 5000; now += 100) {
            glow.changed(now);
            if (now > 1000) {
                assertThat(glow.level(now)).isEqualTo(ChangeHighlight.STEADY).isEqualTo(glow.level(now + 99));
            }
        }
    }
}
