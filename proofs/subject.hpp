// Hands a shuffle or a claim to the kernel. With the front ends, this is what the kernel takes on trust.
#pragma once

#include "languages/shuffle.hpp"
#include "proofs/certificate.hpp"
#include "proofs/kernel/kernel.hpp"

namespace shuffleproof {

// The notes of each graph that is built are gathered in `notes`. The shuffle and the notes must outlive the subject.
// So must `proof`, whose paths are explored even in a graph that is too large to finish.
kernel::ShuffleSubject subject_of(Shuffle& shuffle, Effort effort, Notes& notes, const kernel::Proof* proof = nullptr);

// Throws InputError, or Undecided past a limit.
kernel::ArithmeticSubject subject_of(const Sides& sides);

}  // namespace shuffleproof
