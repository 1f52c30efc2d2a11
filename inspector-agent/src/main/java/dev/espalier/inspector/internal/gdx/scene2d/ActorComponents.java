package dev.espalier.inspector.internal.gdx.scene2d;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.scenes.scene2d.Actor;
import com.badlogic.gdx.scenes.scene2d.Touchable;
import com.badlogic.gdx.scenes.scene2d.ui.Button;
import com.badlogic.gdx.scenes.scene2d.ui.Image;
import com.badlogic.gdx.scenes.scene2d.ui.Label;
import com.badlogic.gdx.scenes.scene2d.ui.ProgressBar;
import com.badlogic.gdx.scenes.scene2d.ui.TextField;
import com.badlogic.gdx.scenes.scene2d.utils.Drawable;
import dev.espalier.inspector.internal.engines.common.EngineReflection;
import dev.espalier.inspector.internal.gdx.entities.ComponentMirror;
import dev.espalier.inspector.internal.gdx.entities.GdxLabels;
import dev.espalier.reflect.annotation.Angle;
import dev.espalier.reflect.annotation.ReadOnly;
import dev.espalier.reflect.annotation.StoredName;
import java.lang.invoke.VarHandle;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The components of libGDX's own actor classes. They read fields, since a game may override a getter with anything, and
 * write through setters, so that layout follows.
 */
final class ActorComponents {
    /** By the class of libGDX that each one mirrors. */
    static final Map<Class<?>, ComponentMirror> MIRRORS = Map.of(
            Actor.class, new Mirror<>(Actor.class, ActorState.class, ActorState::new),
            Label.class, new Mirror<>(Label.class, LabelState.class, LabelState::new),
            Image.class, new Mirror<>(Image.class, ImageState.class, ImageState::new),
            Button.class, new Mirror<>(Button.class, ButtonState.class, ButtonState::new),
            TextField.class, new Mirror<>(TextField.class, TextFieldState.class, TextFieldState::new),
            ProgressBar.class, new Mirror<>(ProgressBar.class, ProgressBarState.class, ProgressBarState::new));

    private ActorComponents() {}

    private interface State<A, S> {
        void read(A actor);

        void write(A actor, S before);

        default void clear() {}
    }

    private record Mirror<A, S extends State<A, S>>(Class<A> owner, Class<S> type, Supplier<S> maker)
            implements ComponentMirror {
        @Override
        public Object read(Object actor, @Nullable Object reused) {
            S state = reused == null ? maker.get() : type.cast(reused);
            state.read(owner.cast(actor));
            return state;
        }

        @Override
        public void write(Object actor, Object before, Object after) {
            type.cast(after).write(owner.cast(actor), type.cast(before));
        }

        @Override
        public void clear(Object component) {
            type.cast(component).clear();
        }
    }

    static @Nullable String nameOf(Actor actor) {
        return (String) ActorState.NAME.get(actor);
    }

    /** The text's class differs between releases of libGDX. */
    static CharSequence textOf(Label label) {
        return (CharSequence) LabelState.TEXT.get(label);
    }

    private static boolean differ(float a, float b) {
        return Float.compare(a, b) != 0;
    }

    @StoredName("Actor")
    static final class ActorState implements State<Actor, ActorState> {
        private static final VarHandle NAME = field("name");
        private static final VarHandle X = field("x");
        private static final VarHandle Y = field("y");
        private static final VarHandle WIDTH = field("width");
        private static final VarHandle HEIGHT = field("height");
        private static final VarHandle ORIGIN_X = field("originX");
        private static final VarHandle ORIGIN_Y = field("originY");
        private static final VarHandle SCALE_X = field("scaleX");
        private static final VarHandle SCALE_Y = field("scaleY");
        private static final VarHandle ROTATION = field("rotation");
        private static final VarHandle COLOR = field("color");
        private static final VarHandle VISIBLE = field("visible");
        private static final VarHandle TOUCHABLE = field("touchable");
        private static final VarHandle DEBUG = field("debug");
        private static final VarHandle USER_OBJECT = field("userObject");

        @ReadOnly
        String type = "";

        @Nullable
        String name;

        float x;
        float y;
        float width;
        float height;
        float originX;
        float originY;
        float scaleX = 1;
        float scaleY = 1;

        @Angle
        float rotation;

        final Color color = new Color(1, 1, 1, 1);
        boolean visible = true;
        Touchable touchable = Touchable.enabled;
        boolean debug;

        @Nullable
        Object userObject;

        private static VarHandle field(String name) {
            return EngineReflection.variable(Actor.class, name);
        }

        @Override
        public void read(Actor actor) {
            type = GdxLabels.shortName(actor.getClass());
            name = nameOf(actor);
            x = (float) X.get(actor);
            y = (float) Y.get(actor);
            width = (float) WIDTH.get(actor);
            height = (float) HEIGHT.get(actor);
            originX = (float) ORIGIN_X.get(actor);
            originY = (float) ORIGIN_Y.get(actor);
            scaleX = (float) SCALE_X.get(actor);
            scaleY = (float) SCALE_Y.get(actor);
            rotation = (float) ROTATION.get(actor);
            color.set((Color) COLOR.get(actor));
            visible = (boolean) VISIBLE.get(actor);
            touchable = (Touchable) TOUCHABLE.get(actor);
            debug = (boolean) DEBUG.get(actor);
            userObject = USER_OBJECT.get(actor);
        }

        @Override
        public void write(Actor actor, ActorState before) {
            if (!Objects.equals(name, before.name)) {
                actor.setName(name);
            }
            // A game that overrides a setter overrides these two more often than those of one axis.
            if (differ(width, before.width) || differ(height, before.height)) {
                actor.setSize(width, height);
            }
            if (differ(x, before.x) || differ(y, before.y)) {
                actor.setPosition(x, y);
            }
            if (differ(originX, before.originX) || differ(originY, before.originY)) {
                actor.setOrigin(originX, originY);
            }
            if (differ(scaleX, before.scaleX) || differ(scaleY, before.scaleY)) {
                actor.setScale(scaleX, scaleY);
            }
            if (differ(rotation, before.rotation)) {
                actor.setRotation(rotation);
            }
            // Color.equals compares eight bits of each channel.
            Color old = before.color;
            if (differ(color.r, old.r) || differ(color.g, old.g) || differ(color.b, old.b) || differ(color.a, old.a)) {
                actor.setColor(new Color(color));
            }
            if (visible != before.visible) {
                actor.setVisible(visible);
            }
            if (touchable != before.touchable) {
                actor.setTouchable(touchable);
            }
            if (debug != before.debug) {
                actor.setDebug(debug);
            }
            if (userObject != before.userObject) {
                actor.setUserObject(userObject);
            }
        }

        @Override
        public void clear() {
            userObject = null;
        }
    }

    @StoredName("Label")
    static final class LabelState implements State<Label, LabelState> {
        private static final VarHandle TEXT = EngineReflection.variable(Label.class, "text");
        private static final VarHandle WRAP = EngineReflection.variable(Label.class, "wrap");
        private static final VarHandle SCALE_X = EngineReflection.variable(Label.class, "fontScaleX");
        private static final VarHandle SCALE_Y = EngineReflection.variable(Label.class, "fontScaleY");

        @Nullable
        String text = "";

        boolean wrap;
        float fontScaleX = 1;
        float fontScaleY = 1;

        @Override
        public void read(Label label) {
            CharSequence now = textOf(label);
            if (text == null || !text.contentEquals(now)) {
                text = now.toString();
            }
            wrap = (boolean) WRAP.get(label);
            fontScaleX = (float) SCALE_X.get(label);
            fontScaleY = (float) SCALE_Y.get(label);
        }

        @Override
        public void write(Label label, LabelState before) {
            if (!Objects.equals(text, before.text)) {
                label.setText(text);
            }
            if (wrap != before.wrap) {
                label.setWrap(wrap);
            }
            if (differ(fontScaleX, before.fontScaleX) || differ(fontScaleY, before.fontScaleY)) {
                label.setFontScale(fontScaleX, fontScaleY);
            }
        }
    }

    @StoredName("Image")
    static final class ImageState implements State<Image, ImageState> {
        private static final VarHandle DRAWABLE = EngineReflection.variable(Image.class, "drawable");

        @Nullable
        Drawable drawable;

        @Override
        public void read(Image image) {
            drawable = (Drawable) DRAWABLE.get(image);
        }

        @Override
        public void write(Image image, ImageState before) {
            if (drawable != before.drawable) {
                image.setDrawable(drawable);
            }
        }

        @Override
        public void clear() {
            drawable = null;
        }
    }

    @StoredName("Button")
    static final class ButtonState implements State<Button, ButtonState> {
        private static final VarHandle CHECKED = EngineReflection.variable(Button.class, "isChecked");
        private static final VarHandle DISABLED = EngineReflection.variable(Button.class, "isDisabled");

        boolean checked;
        boolean disabled;

        @Override
        public void read(Button button) {
            checked = (boolean) CHECKED.get(button);
            disabled = (boolean) DISABLED.get(button);
        }

        @Override
        public void write(Button button, ButtonState before) {
            if (disabled != before.disabled) {
                button.setDisabled(disabled);
            }
            if (checked != before.checked) {
                button.setChecked(checked);
            }
        }
    }

    @StoredName("TextField")
    static final class TextFieldState implements State<TextField, TextFieldState> {
        private static final VarHandle TEXT = EngineReflection.variable(TextField.class, "text");

        @Nullable
        String text = "";

        @Override
        public void read(TextField field) {
            text = (String) TEXT.get(field);
        }

        @Override
        public void write(TextField field, TextFieldState before) {
            if (!Objects.equals(text, before.text)) {
                field.setText(text);
            }
        }
    }

    @StoredName("ProgressBar")
    static final class ProgressBarState implements State<ProgressBar, ProgressBarState> {
        private static final VarHandle VALUE = EngineReflection.variable(ProgressBar.class, "value");
        private static final VarHandle MIN = EngineReflection.variable(ProgressBar.class, "min");
        private static final VarHandle MAX = EngineReflection.variable(ProgressBar.class, "max");

        float value;

        // A new range may clamp the value, which the edit's inverse would not restore.
        @ReadOnly
        float min;

        @ReadOnly
        float max;

        @Override
        public void read(ProgressBar bar) {
            value = (float) VALUE.get(bar);
            min = (float) MIN.get(bar);
            max = (float) MAX.get(bar);
        }

        @Override
        public void write(ProgressBar bar, ProgressBarState before) {
            if (differ(value, before.value)) {
                bar.setValue(value);
            }
        }
    }
}
