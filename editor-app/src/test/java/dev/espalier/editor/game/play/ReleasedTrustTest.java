package dev.espalier.editor.game.play;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.editor.testing.Released;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReleasedTrustTest {
    @Test
    void onlyTheAgreedCommandStaysAgreed(@TempDir Path home) throws IOException {
        TrustedRunCommands trust = new TrustedRunCommands(Released.home(home).resolve("trusted.json"));

        assertThat(trust.allows(Path.of("game"), "./gradlew run")).isTrue();
        assertThat(trust.allows(Path.of("game"), "./gradlew clean")).isFalse();
    }
}
