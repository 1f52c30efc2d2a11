package dev.espalier.inspector.internal.agent.attach;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class AttachTargetCheckTest {
    @Test
    @EnabledOnOs(OS.LINUX)
    void aProcessThatIsNoJvmIsNotSentTheSignalThatWouldEndIt() throws IOException {
        Process other = new ProcessBuilder("cat").start();
        try {
            assertThatThrownBy(() -> AgentAttacher.attach(other.pid(), "")).hasMessageContaining("is not a JVM");
            assertThat(other.isAlive()).isTrue();
        } finally {
            other.destroyForcibly();
        }
    }

    @Test
    void anOldJavaOrAnotherUserIsNamed() {
        assertThatThrownBy(() -> AttachTargetCheck.version(7, "1.8")).hasMessageContainingAll("Java 8", "17 or later");
        assertThatThrownBy(() -> AttachTargetCheck.version(7, "11")).hasMessageContaining("Java 11");
        assertThatCode(() -> AttachTargetCheck.version(7, "17")).doesNotThrowAnyException();
        assertThatThrownBy(() -> AttachTargetCheck.owner(7, Optional.of("games"), Optional.of("build")))
                .hasMessageContaining("the user games; run espalier as that user");
    }

    @Test
    void aProgramIsKnownByItsJarOrItsSimpleName() {
        assertThat(new RunningJvm(1, "/opt/my game/desktop-1.0.jar").title()).isEqualTo("desktop-1.0.jar");
        assertThat(new RunningJvm(1, "com.example.Launcher").title()).isEqualTo("Launcher");
        assertThat(new RunningJvm(1, "").title()).isEqualTo("Java");
    }
}
