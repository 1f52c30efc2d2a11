package dev.espalier.editor.document.project.form;

import dev.espalier.editor.document.project.ProjectSettings;
import dev.espalier.editor.document.project.ProjectSettings.Os;
import dev.espalier.editor.document.project.TypeMapping;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.math.BigDecimal;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** A project's settings while they are edited. Only what was changed is written, so others' changes meanwhile stay. */
final class ProjectSettingsDraft {
    final StringProperty assets;
    final StringProperty schema;
    final StringProperty tiledExport;
    final StringProperty pixelsPerUnit;
    final BooleanProperty yUp;
    private final Map<Os, StringProperty> commands = new EnumMap<>(Os.class);
    private final Map<String, Map<String, StringProperty>> mappings = new LinkedHashMap<>();
    private final ProjectSettings start;

    ProjectSettingsDraft(ProjectSettings start) {
        this.start = start;
        assets = new SimpleStringProperty(start.assets());
        schema = new SimpleStringProperty(start.schema());
        tiledExport = new SimpleStringProperty(start.tiledExport());
        pixelsPerUnit = new SimpleStringProperty(scale());
        yUp = new SimpleBooleanProperty(start.yUp());
    }

    private String scale() {
        return BigDecimal.valueOf(start.pixelsPerUnit()).stripTrailingZeros().toPlainString();
    }

    StringProperty command(Os os) {
        return commands.computeIfAbsent(os, absent -> new SimpleStringProperty(start.run(os)));
    }

    /** One key of a type's mapping. */
    StringProperty mapped(String type, String key) {
        return mappings.computeIfAbsent(type, absent -> new LinkedHashMap<>())
                .computeIfAbsent(key, absent -> new SimpleStringProperty(textOf(mappingIn(start, type), key)));
    }

    private static String textOf(TypeMapping mapping, String key) {
        return mapping.stored().get(key) instanceof Value.Text text ? text.value() : "";
    }

    private static TypeMapping mappingIn(ProjectSettings settings, String type) {
        return settings.mappings().stream()
                .filter(each -> each.type().equals(type))
                .findFirst()
                .orElseGet(() -> new TypeMapping(type, Value.struct().build()));
    }

    /** Throws {@link ValueException} if the text does not suit a key of the settings. */
    void check(String key, String text) {
        var unused = key.equals("pixelsPerUnit") ? start.with(key, number(text.strip())) : path(start, key, text, "");
    }

    /** Throws {@link ValueException} with a message that says what to fix. */
    ProjectSettings applyTo(ProjectSettings present) {
        ProjectSettings next =
                path(path(present, "assets", assets.get(), start.assets()), "schema", schema.get(), start.schema());
        next = path(next, "tiledExport", tiledExport.get(), start.tiledExport());
        if (yUp.get() != start.yUp()) {
            next = next.with("yAxis", Value.of(yUp.get() ? "up" : "down"));
        }
        if (!pixelsPerUnit.get().equals(scale())) {
            next = next.with("pixelsPerUnit", number(pixelsPerUnit.get().strip()));
        }
        for (Map.Entry<Os, StringProperty> command : commands.entrySet()) {
            if (!command.getValue().get().equals(start.run(command.getKey()))) {
                next = next.withRun(command.getKey(), command.getValue().get());
            }
        }
        for (Map.Entry<String, Map<String, StringProperty>> type : mappings.entrySet()) {
            for (Map.Entry<String, StringProperty> key : type.getValue().entrySet()) {
                String text = Objects.requireNonNullElse(key.getValue().get(), "");
                if (!text.equals(textOf(mappingIn(start, type.getKey()), key.getKey()))) {
                    next = next.withMapping(mappingIn(next, type.getKey()).with(key.getKey(), text));
                }
            }
        }
        return next;
    }

    private static ProjectSettings path(ProjectSettings settings, String key, String typed, String before) {
        return typed.equals(before)
                ? settings
                : settings.with(
                        key,
                        typed.isBlank()
                                ? Value.ofNull()
                                : Value.of(typed.strip().replace('\\', '/')));
    }

    /** Text that is not a number is passed on, for the settings to refuse. */
    private static Value number(String text) {
        try {
            return text.isEmpty() ? Value.ofNull() : Num.parse(new BigDecimal(text).toString());
        } catch (NumberFormatException e) {
            return Value.of(text);
        }
    }
}
