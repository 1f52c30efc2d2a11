package dev.espalier.reflect.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.reflect.Registry;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.SchemaFiles;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ComponentIndexerTest {
    @TempDir
    Path folder;

    /** What the strictest build prints. */
    private String compile(boolean indexed, String name, String body) throws IOException {
        Path source = folder.resolve(name + ".java");
        Files.writeString(source, "package game; import dev.espalier.reflect.annotation.*;\n" + body);
        String classPath = folder + File.pathSeparator + System.getProperty("java.class.path");
        List<String> arguments = new ArrayList<>(List.of(
                indexed ? "-Xlint:all,-path,-processing" : "-Xlint:all,-path",
                "-Werror",
                "-cp",
                classPath,
                "-d",
                folder.toString()));
        if (indexed) {
            arguments.addAll(List.of("-processor", ComponentIndexer.class.getName()));
        }
        arguments.add(source.toString());
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ToolProvider.getSystemJavaCompiler().run(null, out, out, arguments.toArray(String[]::new));
        return out.toString(StandardCharsets.UTF_8);
    }

    private List<String> load(Registry registry) throws IOException {
        try (URLClassLoader loader = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
            return registry.loadIndex(loader).stream().map(Class::getName).toList();
        }
    }

    @Test
    void theIndexFollowsIncrementalBuildsAndItsSchemaSurvivesAFile() throws IOException {
        assertThat(compile(
                        true,
                        "Health",
                        "@Component class Health { @Range(min = 0) int hp = 9; @Component enum Mood {CALM} }"))
                .isEmpty();
        assertThat(compile(true, "Gone", "@Component record Gone() {}")).isEmpty();
        assertThat(compile(true, "Plain", "@Component record Plain() {}")).isEmpty();
        assertThat(compile(true, "Plain", "@Hidden record Plain() {}")).isEmpty();
        Files.delete(folder.resolve("game/Gone.class"));
        Registry registry = new Registry();

        assertThat(load(registry)).containsExactly("game.Health", "game.Health$Mood");

        Path file = folder.resolve("new/game.schema.json");
        SchemaFiles.write(registry.schema(), file);
        Schema read = SchemaFiles.read(file);
        assertThat(read).isEqualTo(registry.schema());
        assertThat(read.find("Health").field("hp").declaredDefault()).hasToString("9");
    }

    @Test
    void aBuildThatDoesNotAskForTheIndexHearsNothingOfIt() throws IOException {
        assertThat(compile(false, "Health", "@interface Own {} @Own @Component class Health {}"))
                .isEmpty();

        assertThatThrownBy(() -> load(new Registry()))
                .hasMessageContaining("-processor " + ComponentIndexer.class.getName());
    }

    @Test
    void aTypeWithNoInstancesIsRefusedAtItsLine() throws IOException {
        assertThat(compile(true, "Thing", "@Component interface Thing {}")).contains("Thing.java:2", "seal it");
    }
}
