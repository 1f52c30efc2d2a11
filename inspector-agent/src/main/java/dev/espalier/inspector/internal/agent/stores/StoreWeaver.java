package dev.espalier.inspector.internal.agent.stores;

import dev.espalier.inspector.internal.engines.common.MethodsVisitor;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Makes one class call a watched field's socket after each store to it. It adds no branch, so stack frames stay valid. */
final class StoreWeaver {
    private static final int EXTRA_STACK = 2;

    private final ClassLoader loader;
    private final List<WatchedField> fields;
    private boolean changed;

    StoreWeaver(ClassLoader loader, List<WatchedField> fields) {
        this.loader = loader;
        this.fields = fields;
    }

    /** Null if the class has no such store. */
    byte @Nullable [] weave(byte[] bytes) {
        ClassReader in = new ClassReader(bytes);
        ClassWriter out = new ClassWriter(in, 0);
        in.accept(
                new MethodsVisitor(out, (access, name, descriptor, next) -> new Stores(next, name.equals("<init>"))),
                0);
        return changed ? out.toByteArray() : null;
    }

    private final class Stores extends MethodVisitor {
        /** Objects whose constructors have yet to be called. Before its own is, {@code this} may not be passed on. */
        private int unconstructed;

        Stores(@Nullable MethodVisitor next, boolean constructor) {
            super(Opcodes.ASM9, next);
            unconstructed = constructor ? 1 : 0;
        }

        @Override
        public void visitTypeInsn(int opcode, String type) {
            unconstructed += unconstructed > 0 && opcode == Opcodes.NEW ? 1 : 0;
            super.visitTypeInsn(opcode, type);
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean onInterface) {
            unconstructed -= unconstructed > 0 && name.equals("<init>") ? 1 : 0;
            super.visitMethodInsn(opcode, owner, name, descriptor, onInterface);
        }

        @Override
        public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
            boolean store = opcode == Opcodes.PUTSTATIC || (opcode == Opcodes.PUTFIELD && unconstructed == 0);
            WatchedField watched = store ? StoreFinder.meant(loader, fields, owner, name, descriptor) : null;
            if (watched == null) {
                super.visitFieldInsn(opcode, owner, name, descriptor);
                return;
            }
            changed = true;
            if (opcode == Opcodes.PUTSTATIC) {
                super.visitFieldInsn(opcode, owner, name, descriptor);
                super.visitInsn(Opcodes.ACONST_NULL);
            } else if (Type.getType(descriptor).getSize() == 1) {
                super.visitInsn(Opcodes.DUP2);
                super.visitFieldInsn(opcode, owner, name, descriptor);
                super.visitInsn(Opcodes.POP);
            } else {
                // These turn "owner, value" into "owner, owner, value".
                for (int move :
                        new int[] {Opcodes.DUP2_X1, Opcodes.POP2, Opcodes.DUP_X2, Opcodes.DUP_X2, Opcodes.POP}) {
                    super.visitInsn(move);
                }
                super.visitFieldInsn(opcode, owner, name, descriptor);
            }
            super.visitMethodInsn(
                    Opcodes.INVOKESTATIC,
                    watched.socketName.replace('.', '/'),
                    WatchedField.STORED,
                    WatchedField.STORED_DESCRIPTOR,
                    false);
        }

        @Override
        public void visitMaxs(int maxStack, int maxLocals) {
            super.visitMaxs(maxStack + EXTRA_STACK, maxLocals);
        }
    }
}
