package dev.espalier.editor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ValidateRecordingTest {
    @Test
    void everyTickOfARecordingIsChecked(@TempDir Path folder) throws IOException {
        byte[] bytes = Files.readAllBytes(
                Path.of("../ecs-runtime/src/test/resources/dev/espalier/ecs/internal/inspect/rewind/version-1.rewind"));
        Path good = Files.write(folder.resolve("good.rewind"), bytes);
        Path cut = Files.write(folder.resolve("cut.rewind"), Arrays.copyOf(bytes, 300));
        // The last tick is broken under a right checksum.
        bytes[bytes.length - 5] = (byte) 0xff;
        CRC32C sum = new CRC32C();
        sum.update(bytes, 0, bytes.length - 4);
        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).putInt(bytes.length - 4, (int) sum.getValue());
        Path late = Files.write(folder.resolve("late.rewind"), bytes);

        Run run = Run.espalier("validate", cut, good, late);

        assertThat(run.code()).isOne();
        assertThat(run.out().lines()).containsExactly(good + ": ok");
        assertThat(run.err())
                .contains("cut.rewind: the recording is cut off", "late.rewind: tick 8 of the recording is broken");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void infoGivesTheVersionOfTheFile(int version) {
        Path file = Path.of("../ecs-runtime/src/test/resources/dev/espalier/ecs/internal/inspect/rewind")
                .resolve("version-" + version + ".rewind");

        assertThat(Run.espalier("info", file).out()).contains(": recording version " + version + ",");
    }
}
