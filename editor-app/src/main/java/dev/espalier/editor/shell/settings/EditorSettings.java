package dev.espalier.editor.shell.settings;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.editor.document.session.KeyBindings;
import dev.espalier.editor.shell.docking.DockLayouts;
import dev.espalier.editor.ui.tasks.SerialTaskQueue;
import dev.espalier.editor.ui.theme.EditorTheme;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The user's layouts, theme, keys, open tabs and recent files. Load it on any thread, then use it on the UI thread. */
public final class EditorSettings {
    private static final String FILE = "editor.properties";
    private static final String KEY = "key.";
    private static final int MAX_RECENT = 10;
    private static final int MIN_PIXELS = 20;
    private static final int MAX_PIXELS = 20_000;

    /** A length in pixels. */
    public enum Size {
        WINDOW_WIDTH(1440),
        WINDOW_HEIGHT(900);

        private final double usual;

        Size(double usual) {
            this.usual = usual;
        }

        private String key() {
            return name().toLowerCase(Locale.ROOT).replace('_', '.');
        }
    }

    private final Path file;
    private final Map<Size, DoubleProperty> sizes = new EnumMap<>(Size.class);
    private final ObjectProperty<EditorTheme> theme = new SimpleObjectProperty<>(EditorTheme.DARK);
    private final BooleanProperty maximized = new SimpleBooleanProperty();
    private final ObservableList<Path> recent = FXCollections.observableArrayList();
    private final ObservableList<Path> projects = FXCollections.observableArrayList();
    private final ObjectProperty<Map<String, String>> keys = new SimpleObjectProperty<>(Map.of());
    private final List<RememberedTab> tabs = new ArrayList<>();
    private final DockLayouts layouts = new DockLayouts();
    private final SerialTaskQueue writes = new SerialTaskQueue();

    private EditorSettings(Path file) {
        this.file = file;
    }

    /** Reads the settings kept in a folder. A missing or invalid setting takes its default. */
    public static EditorSettings load(Path folder) {
        EditorSettings settings = new EditorSettings(folder.resolve(FILE));
        try (InputStream in = Files.newInputStream(settings.file)) {
            Properties stored = new Properties();
            stored.load(in);
            settings.take(stored);
            return settings;
        } catch (IOException | IllegalArgumentException missingOrBroken) {
            return new EditorSettings(settings.file);
        }
    }

    private void take(Properties stored) {
        for (Size size : Size.values()) {
            String text = stored.getProperty(size.key(), "");
            int pixels = text.matches("[0-9]{1,6}") ? Integer.parseInt(text) : 0;
            if (pixels >= MIN_PIXELS && pixels <= MAX_PIXELS) {
                size(size).set(pixels);
            }
        }
        layouts.read(stored);
        theme.set("light".equals(stored.getProperty("theme")) ? EditorTheme.LIGHT : EditorTheme.DARK);
        maximized.set(Boolean.parseBoolean(stored.getProperty("window.maximized")));
        list(stored, "recent.").limit(MAX_RECENT).map(Path::of).forEach(recent::add);
        list(stored, "project.").limit(MAX_RECENT).map(Path::of).forEach(projects::add);
        list(stored, "tab.")
                .flatMap(text -> RememberedTab.decode(text).stream())
                .forEach(tabs::add);
        keys.set(stored.stringPropertyNames().stream()
                .filter(name -> name.startsWith(KEY) && KeyBindings.isValid(stored.getProperty(name)))
                .collect(Collectors.toUnmodifiableMap(name -> name.substring(KEY.length()), stored::getProperty)));
    }

    private static Stream<String> list(Properties stored, String prefix) {
        return Stream.iterate(0, i -> stored.containsKey(prefix + i), i -> i + 1)
                .map(i -> stored.getProperty(prefix + i));
    }

    private static void putList(Properties values, String prefix, List<?> items) {
        for (int i = 0; i < items.size(); i++) {
            values.setProperty(prefix + i, items.get(i).toString());
        }
    }

    public DoubleProperty size(Size size) {
        return sizes.computeIfAbsent(size, absent -> new SimpleDoubleProperty(absent.usual));
    }

    public DockLayouts layouts() {
        return layouts;
    }

    public ObjectProperty<EditorTheme> theme() {
        return theme;
    }

    public BooleanProperty maximized() {
        return maximized;
    }

    /** Newest first. */
    public ObservableList<Path> recent() {
        return recent;
    }

    /** The folders of projects, newest first. */
    public ObservableList<Path> projects() {
        return projects;
    }

    /** As {@link KeyBindings#chosen}. */
    public ObjectProperty<Map<String, String>> keys() {
        return keys;
    }

    /** The tabs to open at the next start. The list can be changed. */
    public List<RememberedTab> tabs() {
        return tabs;
    }

    public void used(Path path) {
        putFirst(recent, path);
    }

    public void usedProject(Path folder) {
        if (projects.indexOf(folder) != 0) {
            putFirst(projects, folder);
        }
    }

    private static void putFirst(ObservableList<Path> paths, Path path) {
        List<Path> next = new ArrayList<>(paths);
        next.remove(path);
        next.add(0, path);
        paths.setAll(next.subList(0, Math.min(MAX_RECENT, next.size())));
    }

    /** Writes the present values on another thread, after any earlier write. */
    public CompletableFuture<?> store() {
        Properties values = new Properties();
        for (Size size : Size.values()) {
            values.setProperty(size.key(), Long.toString(Math.round(size(size).get())));
        }
        layouts.write(values);
        values.setProperty("theme", theme.get().name().toLowerCase(Locale.ROOT));
        values.setProperty("window.maximized", Boolean.toString(maximized.get()));
        putList(values, "recent.", recent);
        putList(values, "project.", projects);
        putList(values, "tab.", tabs.stream().map(RememberedTab::encode).toList());
        keys.get().forEach((title, chosen) -> values.setProperty(KEY + title, chosen));
        return writes.submitBlocking(() -> {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            values.store(bytes, "Espalier editor settings");
            Files.createDirectories(file.toAbsolutePath().getParent());
            ArchiveFiles.write(file, bytes.toByteArray());
            return file;
        });
    }
}
