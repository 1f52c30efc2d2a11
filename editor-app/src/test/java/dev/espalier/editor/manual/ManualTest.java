package dev.espalier.editor.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class ManualTest {
    private static final String CLASS_PATH = System.getProperty("java.class.path");

    @TempDir
    Path folder;

    @Test
    @Timeout(300)
    void everyJavaExampleCompilesAndRunsWithItsAssertions() throws IOException, InterruptedException {
        List<String> arguments = new ArrayList<>(List.of("-proc:none", "-encoding", "UTF-8", "-cp", CLASS_PATH));
        StringBuilder calls = new StringBuilder();
        for (Page page : Page.all()) {
            for (Page.Program program : page.programs()) {
                arguments.add(write(program.className(), program.source()));
                calls.append(program.className()).append(".run();");
            }
        }
        assertThat(calls).contains("README_md", "entities_and_systems_md");
        arguments.add(
                write("All", "class All { public static void main(String[] a) throws Exception {" + calls + "}}"));

        ByteArrayOutputStream messages = new ByteArrayOutputStream();
        int compiled =
                ToolProvider.getSystemJavaCompiler().run(null, messages, messages, arguments.toArray(String[]::new));
        assertThat(compiled).as(messages.toString(UTF_8)).isZero();

        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        ProcessBuilder examples = new ProcessBuilder(
                        java, "-ea", "-XX:TieredStopAtLevel=1", "-cp", "." + File.pathSeparator + CLASS_PATH, "All")
                .directory(folder.toFile())
                .redirectErrorStream(true);
        examples.environment().put("ESPALIER_HOME", folder.toString());
        Process process = examples.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
    }

    @Test
    void everyLinkLeadsToAFileAndAHeading() throws IOException {
        List<String> broken = new ArrayList<>();
        for (Page page : Page.all()) {
            for (Page.Link link : page.links()) {
                if (!Files.exists(link.file())
                        || (!link.anchor().isEmpty()
                                && !Page.read(link.file()).anchors().contains(link.anchor()))) {
                    broken.add(page.name() + ": " + link);
                }
            }
        }
        assertThat(broken).isEmpty();
    }

    @Test
    void whatIsQuotedFromTheExampleProjectIsInIt() throws IOException {
        Pattern quote =
                Pattern.compile("]\\(([./]*example/[^)]+)\\)(?:(?!example/|```).)*```(\\w+)\n(.*?)```", Pattern.DOTALL);
        List<String> quoted = new ArrayList<>();
        for (Page page : Page.all()) {
            for (Matcher it = quote.matcher(page.text()); it.find(); ) {
                Path file = page.file().resolveSibling(it.group(1));
                quoted.add(file.getFileName().toString());
                if (it.group(2).equals("java")) {
                    assertThat(it.group(3)).isEqualTo(Files.readString(file));
                } else {
                    assertThat(Files.readString(file)).containsIgnoringWhitespaces(it.group(3));
                }
            }
        }
        assertThat(quoted).containsExactly("pom.xml", "Game.java", "Develop.java", "pom.xml", "build.gradle.kts");
    }

    @Test
    void theIndexListsEveryPage() throws IOException {
        Path index = Page.ROOT.resolve("docs/README.md");
        List<Path> listed =
                Page.read(index).links().stream().map(Page.Link::file).toList();
        assertThat(Page.all().stream().map(Page::file))
                .filteredOn(file -> file.startsWith(index.getParent()) && !file.equals(index))
                .isSubsetOf(listed);
    }

    private String write(String className, String source) throws IOException {
        return Files.writeString(folder.resolve(className + ".java"), source).toString();
    }
}
