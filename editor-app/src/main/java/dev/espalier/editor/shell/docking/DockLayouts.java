package dev.espalier.editor.shell.docking;

import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.function.UnaryOperator;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** The user's version of each preset, which all tabs share, and the preset that each kind of tab opens in. */
public final class DockLayouts {
    private final Map<LayoutPreset, ObjectProperty<DockLayout>> layouts = new EnumMap<>(LayoutPreset.class);
    private final Set<LayoutPreset> changed = EnumSet.noneOf(LayoutPreset.class);
    private final ObjectProperty<LayoutPreset> forFiles = new SimpleObjectProperty<>(LayoutPreset.DESIGN);
    private final ObjectProperty<LayoutPreset> forGames = new SimpleObjectProperty<>(LayoutPreset.DEBUG);
    private double windowWidth = 1440;
    private double windowHeight = 900;

    public ObjectProperty<LayoutPreset> forFiles() {
        return forFiles;
    }

    public ObjectProperty<LayoutPreset> forGames() {
        return forGames;
    }

    /** A layout follows the window's size until the user changes it. */
    public void fitWindow(double width, double height) {
        windowWidth = width;
        windowHeight = height;
        for (LayoutPreset preset : LayoutPreset.values()) {
            if (!changed.contains(preset)) {
                reset(preset);
            }
        }
    }

    /** Takes what {@link #write} stored. A layout that makes no sense is left as the preset has it. */
    public void read(Properties stored) {
        // Release 0.1.0 had the Debug layout alone, and stored its four sizes.
        for (String split : List.of("left", "right", "bottom", "browser")) {
            String size = stored.getProperty(split + ".dock", "");
            if (size.matches("[1-9][0-9]{1,3}")) {
                change(LayoutPreset.DEBUG, it -> it.withSize(split, Integer.parseInt(size)));
            }
        }
        for (LayoutPreset preset : LayoutPreset.values()) {
            String text = stored.getProperty("layout." + preset.key());
            if (text != null) {
                change(preset, usual -> DockLayoutCodec.decode(text, usual).orElse(usual));
            }
            if (preset.key().equals(stored.getProperty("layout.files"))) {
                forFiles.set(preset);
            }
            if (preset.key().equals(stored.getProperty("layout.games"))) {
                forGames.set(preset);
            }
        }
    }

    public void write(Properties values) {
        changed.forEach(preset -> values.setProperty(
                "layout." + preset.key(), DockLayoutCodec.encode(of(preset).getValue())));
        values.setProperty("layout.files", forFiles.get().key());
        values.setProperty("layout.games", forGames.get().key());
    }

    ObservableValue<DockLayout> of(LayoutPreset preset) {
        return property(preset);
    }

    void change(LayoutPreset preset, UnaryOperator<DockLayout> how) {
        DockLayout next = how.apply(property(preset).get());
        if (!next.equals(property(preset).get())) {
            changed.add(preset);
            property(preset).set(next);
        }
    }

    void reset(LayoutPreset preset) {
        changed.remove(preset);
        property(preset).set(preset.forWindow(windowWidth, windowHeight));
    }

    private ObjectProperty<DockLayout> property(LayoutPreset preset) {
        return layouts.computeIfAbsent(
                preset, absent -> new SimpleObjectProperty<>(preset.forWindow(windowWidth, windowHeight)));
    }
}
