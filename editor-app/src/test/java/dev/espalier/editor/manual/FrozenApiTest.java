package dev.espalier.editor.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the lists in {@code api/}: nothing that they name may go, and nothing is exported that they do not name. */
class FrozenApiTest {
    @Test
    void theLibraries() throws IOException {
        holds("libraries.txt", Signatures.ofLibraries());
    }

    @Test
    void theCommand() throws IOException {
        holds("command.txt", Signatures.ofCommand());
    }

    @Test
    void theProtocol() throws IOException {
        holds("protocol.txt", Signatures.ofProtocol());
    }

    private static void holds(String name, Stream<String> signatures) throws IOException {
        Path file = Path.of("..", "api", name);
        Set<String> now = new TreeSet<>(signatures.toList());
        List<String> listed = Files.readAllLines(file);

        assertThat(listed.stream().filter(line -> !now.contains(line)))
                .as("released in api/%s and now gone, which breaks users' programs", name)
                .isEmpty();
        if (Boolean.getBoolean("espalier.api.add")) {
            Files.writeString(file, String.join("\n", now) + "\n");
        }
        now.removeAll(Set.copyOf(Files.readAllLines(file)));
        assertThat(now)
                .as("not in api/%s; hide it, or promise it for good with -Despalier.api.add=true", name)
                .isEmpty();
    }
}
