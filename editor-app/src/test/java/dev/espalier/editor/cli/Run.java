package dev.espalier.editor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** One finished run of the command. */
public record Run(int code, String out, String err) {
    public Run {
        assertThat(out + err).doesNotContain("\tat ", "espalier: unexpected");
    }

    /** Runs in this JVM. */
    public static Run espalier(Object... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        String[] words = Arrays.stream(args).map(String::valueOf).toArray(String[]::new);
        int code = Main.execute(new PrintWriter(out), new PrintWriter(err), words);
        return new Run(code, out.toString(), err.toString());
    }

    /** The command as a JVM of its own, with no display, in the C locale. */
    static ProcessBuilder jvm(Path home, List<String> options, String... args) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(options);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
        command.addAll(List.of(args));
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().remove("DISPLAY");
        builder.environment().put("LC_ALL", "C");
        builder.environment().put("ESPALIER_HOME", home.toString());
        return builder;
    }

    static Run of(ProcessBuilder builder, Path scratch) throws IOException, InterruptedException {
        Path out = Files.createTempFile(scratch, "out", ".txt");
        Path err = Files.createTempFile(scratch, "err", ".txt");
        Process process =
                builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
        try {
            assertThat(process.waitFor(3, TimeUnit.MINUTES)).isTrue();
            return new Run(process.exitValue(), Files.readString(out), Files.readString(err));
        } finally {
            process.destroyForcibly();
        }
    }

    public Run succeeds() {
        assertThat(code).as(err).isZero();
        return this;
    }

    Value json() {
        return JsonValueReader.parse(succeeds().out);
    }

    public void fails(int expected, String... words) {
        assertThat(code).as(err).isEqualTo(expected);
        assertThat(err).contains(words);
        assertThat(out).isEmpty();
    }
}
