package dev.espalier.ecs.archive;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import javax.tools.ToolProvider;

/** Writes and compiles a game's classes at random: interfaces, hierarchies and records, with fields of any shape. */
final class RandomClasses {
    static final String PACKAGE = "shapes";

    private static final List<String> KEYS =
            List.of("String", "Integer", "Long", "UUID", "Mood", "Entity", "C0", "C1", "I0");
    private static final List<String> LEAVES = List.of(
            "String",
            "Integer",
            "Float",
            "Character",
            "Mood",
            "Entity",
            "Entity",
            "Object",
            "Object",
            "Duration",
            "Instant",
            "BigDecimal",
            "BitSet",
            "Random",
            "StringBuilder",
            "Number",
            "I0",
            "I0",
            "I1",
            "A0",
            "C0",
            "C1",
            "C2",
            "C3",
            "R0",
            "R1");
    private static final List<String> PRIMITIVES =
            List.of("int", "long", "float", "double", "boolean", "byte", "int[]", "float[][]");
    private static final int CLASSES = 8;

    /** The classes that others may extend, which have a constructor without arguments. */
    private static final int PARENTS = 5;

    private final Random random;
    private final StringBuilder source = new StringBuilder();
    private final List<String> names = new ArrayList<>();

    private RandomClasses(Random random) {
        this.random = random;
    }

    /** The classes that can have instances. */
    static List<Class<?>> compile(Random random, Path folder) throws IOException, ClassNotFoundException {
        RandomClasses game = new RandomClasses(random);
        game.write();
        Path file = Files.writeString(folder.resolve("Game.java"), game.source);
        String[] arguments = {
            "-proc:none",
            "-nowarn",
            "-d",
            folder.toString(),
            "-cp",
            System.getProperty("java.class.path"),
            file.toString()
        };
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments))
                .as("%s", game.source)
                .isZero();
        ClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()}, RandomClasses.class.getClassLoader());
        List<Class<?>> classes = new ArrayList<>();
        for (String name : game.names) {
            classes.add(loader.loadClass(PACKAGE + ".Game$" + name));
        }
        return classes;
    }

    private void write() {
        source.append(
                        "package shapes; import java.util.*; import java.time.*; import java.math.*; import dev.espalier.ecs.Entity;")
                .append(
                        "public class Game { interface I0 {} interface I1 {} enum Mood implements I1 { CALM, ANGRY { } }\n")
                .append("static class Base { int id; } static abstract class A0 extends Base implements I1 {" + fields()
                        + "}\n");
        names.add("Mood");
        for (int i = 0; i < CLASSES; i++) {
            String parent = i > 0 && random.nextBoolean()
                    ? "C" + random.nextInt(Math.min(i, PARENTS))
                    : (i == 0 || random.nextBoolean()) ? "A0" : "Base";
            source.append("static class C" + i + " extends " + parent
                    + (i == 1 || random.nextInt(3) == 0 ? " implements I0" : "") + " {" + fields());
            source.append(i >= PARENTS && random.nextBoolean() ? "C" + i + "(int unused) {} " : "");
            if (random.nextBoolean()) {
                source.append(
                        "public int hashCode() { return id; } public boolean equals(Object o) { return o instanceof Base b && b.id == id; }");
            }
            source.append("}\n");
            names.add("C" + i);
        }
        for (int i = 0; i < 2; i++) {
            source.append("record R" + i + "(" + type(2) + " a, " + type(2) + " b, " + pick(PRIMITIVES)
                    + " c) implements I1 {}\n");
            names.add("R" + i);
        }
        source.append("}");
    }

    private String fields() {
        StringBuilder fields = new StringBuilder();
        // The names repeat from class to class, so some hide their superclass's.
        for (int i = random.nextInt(2); i < 2 + random.nextInt(4); i++) {
            String declaration = switch (random.nextInt(16)) {
                case 0 -> "final List<" + pick(LEAVES) + "> f = new ArrayList<>();";
                case 1 ->
                    "Map<String, " + pick(LEAVES) + "> f = new " + pick(List.of("TreeMap", "HashMap", "LinkedHashMap"))
                            + "<>();";
                case 2 -> random.nextBoolean() ? "Thread f;" : "Runnable f;";
                case 3, 4 -> pick(PRIMITIVES) + " f;";
                default -> "private " + type(2) + " f;";
            };
            fields.append(declaration.replaceFirst(" f\\b", " f" + i));
        }
        return fields.toString();
    }

    private String type(int depth) {
        return switch (depth == 0 ? -1 : random.nextInt(12)) {
            case 0, 1 -> "List<" + type(depth - 1) + ">";
            case 2 -> "Set<" + pick(KEYS) + ">";
            case 3, 4 -> "Map<" + pick(KEYS) + ", " + type(depth - 1) + ">";
            case 5 -> type(0) + "[]";
            case 6 -> pick(List.of("Optional<", "Deque<", "Collection<")) + type(0) + ">";
            default -> pick(LEAVES);
        };
    }

    private String pick(List<String> options) {
        return options.get(random.nextInt(options.size()));
    }
}
