package dev.espalier.editor.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.World;
import dev.espalier.editor.manual.Signatures.Signature;
import dev.espalier.inspector.Inspector;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Checks the lists in {@code api/}, which hold what the user pages show. A listed signature must exist, and one that a
 * page shows must be listed. Any other export may change freely.
 */
class FrozenApiTest {
    @Test
    void theLibrariesKeepWhatTheManualShows() throws IOException {
        check("libraries.txt", Signatures.ofLibraries(), DocumentedSignatures::ofLibraries);
    }

    @Test
    void theCommandKeepsWhatTheManualShows() throws IOException {
        check("command.txt", Signatures.ofCommand(), DocumentedSignatures::byName);
    }

    @Test
    void theProtocolKeepsWhatTheManualShows(@TempDir Path home) throws IOException {
        check("protocol.txt", Signatures.ofProtocol(discover(home)), DocumentedSignatures::byName);
    }

    private static void check(
            String name, List<Signature> exported, BiFunction<Page, List<Signature>, List<Signature>> shownBy)
            throws IOException {
        Path file = Page.ROOT.resolve("api").resolve(name);
        Set<String> listed = new TreeSet<>(Files.readAllLines(file));

        Set<String> gone = new TreeSet<>(listed);
        exported.forEach(signature -> gone.remove(signature.line()));
        assertThat(gone)
                .as("listed in api/%s and now gone, which breaks programs that follow the manual", name)
                .isEmpty();

        Map<String, String> unlisted = new TreeMap<>();
        for (Page page : Page.all()) {
            if (page.isForUsers()) {
                shownBy.apply(page, exported).stream()
                        .filter(signature -> !listed.contains(signature.line()))
                        .forEach(signature -> unlisted.putIfAbsent(signature.line(), page.name()));
            }
        }
        if (Boolean.getBoolean("espalier.api.add")) {
            listed.addAll(unlisted.keySet());
            Files.writeString(file, String.join("\n", listed) + "\n");
        } else {
            assertThat(unlisted)
                    .as("shown by the manual but not in api/%s; add them with -Despalier.api.add=true", name)
                    .isEmpty();
        }
    }

    /** Asks a served world, as a user's script would. */
    private static Value.Struct discover(Path home) throws IOException {
        String formerHome = System.setProperty("espalier.home", home.toString());
        try (World world = new World();
                Inspector inspector = Inspector.attach(world);
                InputStream reply =
                        URI.create(inspector.url() + "/rpc.discover").toURL().openStream()) {
            return JsonValueReader.parse(new String(reply.readAllBytes(), UTF_8))
                    .asStruct();
        } finally {
            if (formerHome == null) {
                System.clearProperty("espalier.home");
            } else {
                System.setProperty("espalier.home", formerHome);
            }
        }
    }
}
