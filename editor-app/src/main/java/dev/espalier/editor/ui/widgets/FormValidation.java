package dev.espalier.editor.ui.widgets;

import atlantafx.base.theme.Styles;
import dev.espalier.reflect.value.ValueException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import javafx.beans.value.ObservableBooleanValue;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import org.controlsfx.tools.ValueExtractor;
import org.controlsfx.validation.ValidationMessage;
import org.controlsfx.validation.ValidationResult;
import org.controlsfx.validation.ValidationSupport;
import org.controlsfx.validation.decoration.ValidationDecoration;

/** Checks a form's controls as they are edited. It marks each that is wrong, and says what is wrong with the first. */
public final class FormValidation {
    private final ValidationSupport support = new ValidationSupport();
    private final Map<Control, Runnable> checks = new LinkedHashMap<>();

    public FormValidation(Label message) {
        support.setValidationDecorator(new DangerDecoration());
        support.initInitialDecoration();
        support.validationResultProperty()
                .map(result -> firstProblem())
                .orElse("")
                .subscribe((before, now) -> message.setText(now));
    }

    /**
     * Adds a check, which throws {@link IllegalArgumentException} or {@link ValueException} to say what to fix. It may
     * read other controls: all checks run when any checked control changes. A disabled control passes.
     */
    public <C extends Control> C check(C control, Runnable check) {
        checks.put(control, check);
        support.registerValidator(control, false, (target, value) -> {
            String problem = problemOf(control);
            return ValidationResult.fromErrorIf(control, problem, !problem.isEmpty());
        });
        ValueExtractor.getObservableValueExtractor(control)
                .orElseThrow()
                .call(control)
                .subscribe((before, now) -> support.revalidate());
        control.disabledProperty().subscribe((before, now) -> support.revalidate());
        return control;
    }

    /** Follows an edit a moment later, so it suits a button's looks. An action asks {@link #isValid}. */
    public ObservableBooleanValue invalid() {
        return support.invalidProperty();
    }

    public boolean isValid() {
        return firstProblem().isEmpty();
    }

    private String firstProblem() {
        return checks.keySet().stream()
                .map(this::problemOf)
                .filter(it -> !it.isEmpty())
                .findFirst()
                .orElse("");
    }

    private String problemOf(Control control) {
        try {
            if (!control.isDisabled()) {
                Objects.requireNonNull(checks.get(control)).run();
            }
            return "";
        } catch (IllegalArgumentException | ValueException wrong) {
            return String.valueOf(wrong.getMessage());
        }
    }

    /** Uses the theme's red border. The decorations of ControlsFX would replace the root of the scene. */
    private static final class DangerDecoration implements ValidationDecoration {
        @Override
        public void removeDecorations(Control target) {
            target.pseudoClassStateChanged(Styles.STATE_DANGER, false);
            target.setAccessibleHelp(null);
        }

        @Override
        public void applyValidationDecoration(ValidationMessage message) {
            message.getTarget().pseudoClassStateChanged(Styles.STATE_DANGER, true);
            message.getTarget().setAccessibleHelp(message.getText());
        }

        @Override
        public void applyRequiredDecoration(Control target) {}
    }
}
