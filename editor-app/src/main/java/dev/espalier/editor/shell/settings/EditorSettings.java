package dev.espalier.editor.shell.settings;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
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
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The user's layout, theme and recent files. Load it on any thread, then use it on the UI thread. */
public final class EditorSettings {
    private static final String FILE = "editor.properties";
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
        for (int i = 0; i < MAX_RECENT && stored.containsKey("recent." + i); i++) {
            recent.add(Path.of(stored.getProperty("recent." + i)));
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

    public void used(Path path) {
        List<Path> next = new ArrayList<>(recent);
        next.remove(path);
        next.add(0, path);
        recent.setAll(next.subList(0, Math.min(MAX_RECENT, next.size())));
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
        for (int i = 0; i < recent.size(); i++) {
            values.setProperty("recent." + i, recent.get(i).toString());
        }
        return writes.submitBlocking(() -> {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            values.store(bytes, "Espalier editor settings");
            Files.createDirectories(file.toAbsolutePath().getParent());
            ArchiveFiles.write(file, bytes.toByteArray());
            return file;
        });
    }
}
