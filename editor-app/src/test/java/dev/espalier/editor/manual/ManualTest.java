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
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class ManualTest {
    private static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
    private static final String CLASS_PATH = System.getProperty("java.class.path");
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#\\s]*)(?:#([^)]*))?\\)");

    @TempDir
    Path folder;

    @Test
    @Timeout(300)
    void everyJavaExampleCompilesAndRunsWithItsAssertions() throws IOException, InterruptedException {
        List<String> arguments = new ArrayList<>(List.of("-proc:none", "-encoding", "UTF-8", "-cp", CLASS_PATH));
        StringBuilder calls = new StringBuilder();
        for (Path file : pages()) {
            Page page = Page.read(file);
            if (page.hasExamples()) {
                arguments.add(write(page.className(), page.source(packages())));
                calls.append(page.className()).append(".run();");
            }
        }
        assertThat(calls).contains("README_md", "runtime_md");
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
        for (Path page : pages()) {
            for (Matcher link = LINK.matcher(Files.readString(page)); link.find(); ) {
                Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
                if (!Files.exists(target)
                        || (link.group(2) != null && !anchors(target).contains(link.group(2)))) {
                    broken.add(page.getFileName() + ": " + link.group());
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
        for (Path page : pages()) {
            for (Matcher it = quote.matcher(Files.readString(page)); it.find(); ) {
                Path file = page.resolveSibling(it.group(1));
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
    void theReadmeListsEveryPage() throws IOException {
        String readme = Files.readString(ROOT.resolve("README.md"));
        assertThat(pages().stream().skip(1).map(page -> "docs/" + page.getFileName()))
                .filteredOn(name -> !readme.contains(name))
                .isEmpty();
    }

    private String write(String className, String source) throws IOException {
        return Files.writeString(folder.resolve(className + ".java"), source).toString();
    }

    private static List<String> anchors(Path page) throws IOException {
        return Files.readAllLines(page).stream()
                .filter(line -> line.startsWith("#"))
                .map(line -> line.toLowerCase(Locale.ROOT)
                        .replaceAll("^#+ |[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    private static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
            return Stream.concat(
                            Stream.of(ROOT.resolve("README.md")),
                            docs.filter(file -> file.toString().endsWith(".md")).sorted())
                    .toList();
        }
    }

    private static List<String> packages() {
        return Stream.concat(
                        Stream.of(
                                "java.io",
                                "java.nio.file",
                                "java.time",
                                "java.util",
                                "java.util.concurrent",
                                "java.util.function"),
                        ArchitectureTest.PUBLIC_PACKAGES.stream())
                .toList();
    }
}
