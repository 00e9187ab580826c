// The fields of a certificate. Each part lists its own once, in a function that serves the reader and the writer.
#pragma once

#include <fmt/core.h>

#include <array>
#include <utility>

#include "languages/table.hpp"
#include "proofs/certificate.hpp"
#include "support/errors.hpp"

namespace shuffleproof::certificate_fields {

inline constexpr std::string_view format_name = "shuffleproof-certificate";

// A card or a position, which the file counts from 1.
struct FromOne {
  std::vector<std::int64_t>& values;
};

// A value that the file gives by name.
struct Named {
  std::size_t index;
  std::span<const std::string_view> names;
};

template <class Enum>
void named_field(auto& io, const char* key, Enum& value, std::span<const std::string_view> names) {
  Named named{static_cast<std::size_t>(value), names};
  io.field(key, named);
  value = static_cast<Enum>(named.index);
}

// Left out if it has no value.
void goal_field(auto& io, std::optional<Goal>& goal) {
  if (goal || io.offers("goal")) named_field(io, "goal", goal ? *goal : goal.emplace(), goal_names);
}

template <std::size_t... Index>
kernel::Rule rule_at(std::size_t index, std::index_sequence<Index...> /*indices*/) {
  return std::array{kernel::Rule(std::in_place_index<Index>)...}[index];
}

void fields(auto& io, ShuffleOptions& options) {
  io.optional("set", options.parameters);
  io.optional("rand_max", options.rand_max);
  io.optional("take", options.take);
  goal_field(io, options.goal);
  io.optional("function", options.function);
  io.optional("deck", options.deck);
  io.optional("std", options.standard);
  io.optional("include", options.include_folders);
  io.optional("define", options.macros);
  io.optional("random", options.fair_draws);
}

void fields(auto& io, CodePoint& point) {
  io.field("line", point.line);
  io.field("column", point.column);
  io.optional("earlier_steps", point.earlier_steps);
}

void fields(auto& io, GivenValue& value) {
  io.field("name", value.name);
  named_field(io, "role", value.role, role_names);
  io.optional("number", value.number);
}

void fields(auto& io, CallRecord& call) {
  io.field("function", call.function);
  io.field("line", call.line);
  named_field(io, "entry", call.entry, entry_names);
  io.optional("from", call.from);
  io.optional("until", call.until);
  io.optional("source", call.source);
  io.optional("deck", call.deck);
  io.optional("makes_up_cards", call.makes_up_cards);
  io.optional("first", call.first);
  io.optional("terminated", call.is_terminated);
  io.optional("card_bytes", call.card_bytes);
  io.optional("unused_fields", call.unused_fields);
  io.optional("cards", call.cards);
  named_field(io, "sizing", call.sizing, sizing_names);
  io.optional("values", call.values);
}

void fields(auto& io, Source& source) {
  std::vector<std::string_view> language_names;
  for (const FrontEnd& front_end : front_ends()) language_names.push_back(front_end.name);
  io.field("name", source.name);
  named_field(io, "language", source.language, language_names);
  io.field("text", source.text);
  io.field("options", source.options);
  io.optional("call", source.call);
}

void fields(auto& io, Sides& sides) {
  io.field("divisor", sides.divisor);
  io.field("dividend", sides.dividend);
  io.optional("set", sides.constants);
  io.optional("primes", sides.primes_only);
}

void fields(auto& io, kernel::Claim& claim) {
  named_field(io, "verdict", claim.outcome, kernel::outcome_names);
  io.field("sizes", claim.sizes);
  std::optional<Goal> goal = claim.goal == Goal::order ? std::nullopt : std::optional(claim.goal);
  goal_field(io, goal);
  claim.goal = goal.value_or(Goal::order);
}

void hints(auto& io, auto& rule) {
  if constexpr (requires { rule.prime; }) io.optional("prime", rule.prime);
  if constexpr (requires { rule.mirrored; }) io.field("mirrored", rule.mirrored);
  if constexpr (requires { rule.draws; }) io.field("draws", rule.draws);
  if constexpr (requires { rule.modulus; }) io.optional("modulus", rule.modulus);
  if constexpr (requires { rule.period; }) io.field("period", rule.period);
  if constexpr (requires { rule.factor; }) io.field("factor", rule.factor);
  if constexpr (requires { rule.cards; }) {
    FromOne cards{rule.cards};
    io.field("cards", cards);
  }
  if constexpr (requires { rule.positions; }) {
    FromOne positions{rule.positions};
    io.field("positions", positions);
  }
  if constexpr (requires { rule.chance; }) io.optional("chance", rule.chance);
  if constexpr (requires { rule.depth; }) io.field("depth", rule.depth);
  if constexpr (requires { rule.weights; }) io.field("weights", rule.weights);
}

void fields(auto& io, kernel::Step& step) {
  std::size_t rule = step.rule.index();
  named_field(io, "rule", rule, kernel::rule_names);
  if (rule != step.rule.index()) step.rule = rule_at(rule, std::make_index_sequence<kernel::rule_names.size()>());
  fields(io, step.claim);
  std::visit([&](auto& chosen) { hints(io, chosen); }, step.rule);
}

void fields(auto& io, Certificate& certificate) {
  Named format{0, std::span(&format_name, 1)};
  io.field("format", format);
  io.field("version", certificate.version);
  if (certificate.version < 1 || certificate.version > certificate_version) {
    throw InputError(fmt::format("the certificate has version {}, and this release reads up to version {}",
                                 certificate.version, certificate_version),
                     "try a later one");
  }
  if (io.offers("arithmetic")) certificate.subject = Sides{};
  std::visit([&](auto& subject) { io.field(certificate.subject.index() == 0 ? "shuffle" : "arithmetic", subject); },
             certificate.subject);
  io.optional("about", certificate.notes.subject);
  io.optional("call", certificate.notes.call);
  io.optional("assumes", certificate.assumes);
  io.optional("allowance", certificate.allowance);
  io.optional("warnings", certificate.notes.warnings);
  io.field("claims", certificate.proof.claims);
  io.field("steps", certificate.proof.steps);
}

}  // namespace shuffleproof::certificate_fields
