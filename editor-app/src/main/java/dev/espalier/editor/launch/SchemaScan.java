package dev.espalier.editor.launch;

import dev.espalier.reflect.Registry;
import dev.espalier.reflect.schema.SchemaFiles;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** The main class of {@link SchemaProcess}: takes the output file, the game's class path, and its packages. */
public final class SchemaScan {
    private static final String CLASS = ".class";
    private static final PrintStream SAY =
            new PrintStream(new FileOutputStream(FileDescriptor.err), true, StandardCharsets.UTF_8);

    private SchemaScan() {}

    public static void main(String[] args) {
        int code = 1;
        try {
            Registry registry = new Registry();
            SortedSet<String> classes = classNames(args[1]);
            List<String> packages = List.of(args).subList(2, args.length);
            if (packages.isEmpty()) {
                registry.loadIndex();
            }
            for (String each : packages) {
                SortedSet<String> inside = classes.subSet(each + ".", each + "/");
                if (inside.isEmpty()) {
                    throw new IOException("the class path has no class in the package " + each);
                }
                inside.forEach(name -> register(registry, name));
            }
            SchemaFiles.write(registry.schema(), Path.of(args[0]));
            code = 0;
        } catch (IOException | RuntimeException | LinkageError e) {
            SAY.println(e instanceof LinkageError || e.getMessage() == null ? e.toString() : e.getMessage());
        }
        // The game's classes may have started threads, or added hooks.
        Runtime.getRuntime().halt(code);
    }

    private static void register(Registry registry, String name) {
        try {
            Class<?> type = Class.forName(name, false, ClassLoader.getSystemClassLoader());
            if (mayBeData(type)) {
                registry.type(type);
            }
        } catch (ClassNotFoundException | LinkageError | IllegalArgumentException e) {
            SAY.println("warning: skipped " + name + ": " + e);
        }
    }

    /** Learning a type's defaults runs its constructor, so what is plainly behaviour is left alone. */
    private static boolean mayBeData(Class<?> type) {
        if (type.isSynthetic()
                || type.isAnonymousClass()
                || type.isLocalClass()
                || type.isAnnotation()
                || Throwable.class.isAssignableFrom(type)
                || Thread.class.isAssignableFrom(type)) {
            return false;
        }
        if (type.isEnum() || type.isRecord() || type.isSealed()) {
            return true;
        }
        int flags = type.getModifiers();
        Method[] methods = type.getDeclaredMethods();
        boolean hasState =
                Arrays.stream(type.getDeclaredFields()).anyMatch(field -> !Modifier.isStatic(field.getModifiers()));
        boolean utility = !hasState
                && Arrays.stream(type.getDeclaredConstructors()).allMatch(it -> Modifier.isPrivate(it.getModifiers()))
                && Arrays.stream(type.getDeclaredFields()).noneMatch(field -> field.getType() == type);
        return !Modifier.isAbstract(flags)
                && !(type.isMemberClass() && !Modifier.isStatic(flags))
                && !utility
                && Arrays.stream(methods)
                        .noneMatch(it -> it.getName().equals("main") && Modifier.isStatic(it.getModifiers()));
    }

    private static SortedSet<String> classNames(String classPath) throws IOException {
        SortedSet<String> names = new TreeSet<>();
        for (Path entry : entries(classPath)) {
            for (String file : filesIn(entry)) {
                if (file.endsWith(CLASS) && !file.contains("-")) {
                    names.add(file.substring(0, file.length() - CLASS.length())
                            .replace('\\', '.')
                            .replace('/', '.'));
                }
            }
        }
        return names;
    }

    private static List<String> filesIn(Path entry) throws IOException {
        if (Files.isDirectory(entry)) {
            try (Stream<Path> files = Files.walk(entry)) {
                return files.map(file -> entry.relativize(file).toString()).toList();
            }
        }
        try (ZipFile jar = new ZipFile(entry.toFile())) {
            return jar.stream().map(ZipEntry::getName).toList();
        } catch (ZipException e) {
            throw new IOException(entry + " is neither a folder nor a jar", e);
        }
    }

    /** As the JVM reads it: {@code lib/*} is every jar there, and a missing entry is passed over. */
    private static List<Path> entries(String classPath) throws IOException {
        List<Path> entries = new ArrayList<>();
        for (String text : classPath.split(File.pathSeparator, -1)) {
            boolean wildcard = text.endsWith("*");
            Path entry = Path.of(wildcard ? text.substring(0, text.length() - 1) : text)
                    .toAbsolutePath();
            if (!Files.exists(entry)) {
                SAY.println("warning: " + text + " is on the class path, and does not exist");
            } else if (wildcard) {
                try (Stream<Path> files = Files.list(entry)) {
                    files.filter(file ->
                                    file.toString().toLowerCase(Locale.ROOT).endsWith(".jar"))
                            .forEach(entries::add);
                }
            } else if (!text.isEmpty()) {
                entries.add(entry.toRealPath());
            }
        }
        return entries;
    }
}
