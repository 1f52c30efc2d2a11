package dev.espalier.editor.game.launch;

import dev.espalier.reflect.Registry;
import dev.espalier.reflect.TypeInfo;
import dev.espalier.reflect.internal.values.NameSuggestions;
import dev.espalier.reflect.internal.values.kinds.KindQueries;
import dev.espalier.reflect.schema.SchemaFiles;
import dev.espalier.reflect.schema.TypeDef;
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
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** The main class of {@link SchemaExportProcess}: takes the output file, the game's class path, and its packages. */
public final class SchemaExportMain {
    private static final String CLASS = ".class";
    private static final PrintStream MESSAGES =
            new PrintStream(new FileOutputStream(FileDescriptor.err), true, StandardCharsets.UTF_8);

    private SchemaExportMain() {}

    public static void main(String[] args) {
        int code = 1;
        try {
            Registry registry = new Registry();
            List<Path> entries = entries(args[1]);
            SortedSet<String> classes = classNames(entries);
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
            addSubclasses(registry, entries);
            SchemaFiles.write(registry.schema(), Path.of(args[0]));
            code = 0;
        } catch (IOException | RuntimeException | LinkageError e) {
            MESSAGES.println(e instanceof LinkageError || e.getMessage() == null ? e.toString() : e.getMessage());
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
            MESSAGES.println("warning: skipped " + name + ": " + e);
        }
    }

    /** Registers the game's classes that could be stored in the fields of its types. No other class is initialised. */
    private static void addSubclasses(Registry registry, List<Path> classPath) throws IOException {
        Set<Class<?>> declared = declaredClasses(registry);
        List<Class<?>> candidates = declared.isEmpty() ? new ArrayList<>() : gameClasses(registry, classPath);
        // A subclass brings the types of its own fields with it.
        for (int before = -1; before != candidates.size(); declared = declaredClasses(registry)) {
            before = candidates.size();
            for (Class<?> above : declared) {
                List<Class<?>> found = candidates.stream()
                        .filter(type -> type != above && above.isAssignableFrom(type))
                        .toList();
                candidates.removeAll(found);
                found.forEach(type -> register(registry, type.getName()));
            }
        }
    }

    /** Every class is an {@code Object}, so the JDK's types say nothing about what a field holds. */
    private static Set<Class<?>> declaredClasses(Registry registry) {
        Set<Class<?>> declared = new LinkedHashSet<>();
        Consumer<String> add = name -> {
            TypeInfo<?> type = NameSuggestions.isOfPlatform(name) ? null : registry.find(name);
            TypeDef.Form form = type == null ? null : type.def().form();
            if (type != null
                    && (form == TypeDef.Form.STRUCT || form == TypeDef.Form.SEALED)
                    && !Modifier.isFinal(type.javaType().getModifiers())) {
                declared.add(type.javaType());
            }
        };
        registry.schema()
                .types()
                .forEach(type -> type.fields().forEach(field -> KindQueries.eachName(field.kind(), add)));
        return declared;
    }

    /** The classes in the class path's folders, and in each jar that has one of the game's types. */
    private static List<Class<?>> gameClasses(Registry registry, List<Path> classPath) throws IOException {
        Set<String> known = new HashSet<>();
        for (TypeDef def : registry.schema().types()) {
            TypeInfo<?> type = registry.find(def.name());
            if (type != null
                    && !def.name().startsWith("com.badlogic.")
                    && !NameSuggestions.isOfBox2d(def.name())
                    && !NameSuggestions.isOfPlatform(def.name())) {
                known.add(type.javaType().getName());
            }
        }
        List<Class<?>> classes = new ArrayList<>();
        for (Path entry : classPath) {
            SortedSet<String> names = classNames(List.of(entry));
            if (Files.isDirectory(entry) || names.stream().anyMatch(known::contains)) {
                names.forEach(name -> load(name).ifPresent(classes::add));
            }
        }
        return classes;
    }

    private static Optional<Class<?>> load(String name) {
        try {
            return Optional.of(Class.forName(name, false, ClassLoader.getSystemClassLoader()));
        } catch (ClassNotFoundException | LinkageError needsAnotherLibrary) {
            return Optional.empty();
        }
    }

    /** Reading a type's defaults runs its constructor, so classes that are clearly not data are skipped. */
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

    private static SortedSet<String> classNames(List<Path> classPath) throws IOException {
        SortedSet<String> names = new TreeSet<>();
        for (Path entry : classPath) {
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

    /** Expands a class path as the JVM does: {@code lib/*} is every jar there, and a missing entry is skipped. */
    private static List<Path> entries(String classPath) throws IOException {
        List<Path> entries = new ArrayList<>();
        for (String text : classPath.split(File.pathSeparator, -1)) {
            boolean wildcard = text.endsWith("*");
            Path entry = Path.of(wildcard ? text.substring(0, text.length() - 1) : text)
                    .toAbsolutePath();
            if (!Files.exists(entry)) {
                MESSAGES.println("warning: " + text + " is on the class path, and does not exist");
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
