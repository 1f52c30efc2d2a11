package dev.espalier.editor.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Every parser gives a clear refusal or a valid world for damaged input, in a heap of 64 MB. A run is short and always
 * the same, unless {@code -Despalier.fuzz=SECONDS} gives each parser that much processor time from a new seed.
 */
class FuzzTest {
    private static final int QUICK_CASES = 150;

    @Test
    void damagedInputGivesAClearRefusalOrAValidWorld(@TempDir Path folder) throws IOException, InterruptedException {
        int seconds = Integer.getInteger("espalier.fuzz", 0);
        long seed = Long.getLong("espalier.fuzz.seed", seconds == 0 ? 1 : System.currentTimeMillis());
        String only = System.getProperty("espalier.fuzz.only", "").toUpperCase(Locale.ROOT);
        List<String> targets =
                only.isEmpty() ? Stream.of(Target.values()).map(Target::name).toList() : List.of(only.split(",", -1));
        Path log = folder.resolve("log");
        Process fuzzer = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx64m",
                        "-ea",
                        "-XX:+UseSerialGC",
                        "-XX:-OmitStackTraceInFastThrow",
                        "-XX:TieredStopAtLevel=1",
                        "-Despalier.levels=" + (seconds == 0 ? "" : System.getProperty("espalier.levels", "")),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Fuzzer.class.getName(),
                        folder.toString(),
                        Long.toString(seed),
                        Integer.toString(QUICK_CASES),
                        Integer.toString(seconds),
                        String.join(",", targets))
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            fuzzer.waitFor(300 + 10L * seconds * targets.size(), TimeUnit.SECONDS);
        } finally {
            fuzzer.destroyForcibly().waitFor();
        }

        String output = Files.readString(log, ISO_8859_1);
        assertThat(fuzzer.exitValue()).as("from seed %d:%n%s", seed, output).isZero();
        // Damage that is always refused at the door would prove little.
        targets.forEach(target -> assertThat(output).containsPattern(target + ": \\d+ cases from seed -?\\d+, [1-9]"));
        if (seconds > 0) {
            System.out.print(output);
        }
    }
}
