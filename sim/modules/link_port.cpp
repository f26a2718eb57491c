#include "sim/modules/link_port.hpp"

#include "models/base/input_error.hpp"

namespace trigsim {

void LinkMedium::register_port(sc_core::sc_port_base& port, const char* /*type*/) {
  if (port_ != nullptr)
    throw InputError(port.name(), std::string("shares a wire with ") + port_->name());
  port_ = &dynamic_cast<LinkPort&>(port);
  port_->medium_ = this;
}

void LinkPort::write(std::span<const std::uint8_t> bytes) {
  if (bytes.empty()) return;
  start_output(bytes, now() + Time{1});
  while (!output_done()) sc_core::wait(news_event());
  end_output();
}

std::vector<std::uint8_t> LinkPort::read(std::size_t count) {
  if (count == 0) return {};
  start_input(count, now() + Time{1});
  while (!input_done()) sc_core::wait(news_event());
  const auto bytes = end_input();
  return {bytes.begin(), bytes.end()};
}

void LinkPort::start_output(std::span<const std::uint8_t> bytes, Time start) {
  catch_up();
  engine_.start_output(bytes, start);
  if (on_transfer) on_transfer(true, start);
  replan();
}

void LinkPort::start_input(std::size_t count, Time start) {
  catch_up();
  engine_.start_input(count, start);
  if (on_transfer) on_transfer(false, start);
  replan();
}

void LinkPort::end_output() {
  catch_up();
  engine_.end_output();
  if (on_transfer) on_transfer(true, never);
  replan();
}

std::span<const std::uint8_t> LinkPort::end_input() {
  catch_up();
  const auto bytes = engine_.end_input();
  if (on_transfer) on_transfer(false, never);
  replan();
  return bytes;
}

void LinkPort::watch(bool watching) {
  watching_ = watching;
  post_news();
}

void LinkPort::reset() {
  catch_up();
  engine_.end_output();
  engine_.end_input();
  engine_.drop_held_byte();
  watching_ = false;
  replan();
}

std::uint64_t LinkPort::bytes_sent() {
  catch_up();
  return engine_.handshake.acknowledged;
}

void LinkPort::expect(const Handshake& outcome) {
  output_end_ = outcome.output_end;
  input_end_ = outcome.input_end;
  held_byte_end_ = outcome.held_byte_end();
  post_news();
}

void LinkPort::catch_up() {
  if (medium_ != nullptr) medium_->catch_up();
}

void LinkPort::replan() {
  if (medium_ != nullptr) medium_->replan();
}

void LinkPort::post_news() {
  news_.set(std::min({output_end_, input_end_, watching_ ? held_byte_end_ : never}));
}

}  // namespace trigsim
